// A release can need a newer Node or Python than the project runs on. A tool that only writes a
// lock does not mind, so the install would be the first to fail.
import { CodegenieError } from '@codegenie/errors';
import { findProjects } from '@codegenie/lockfiles';
import { compareVersions, satisfies, type Scheme } from '@codegenie/versions';
import { posix } from 'node:path';
import type { Files } from './files';
import { isBelow } from './paths';
import type { Difference } from './proof/movement';
import type { Limit, Runtime } from './recipe';
import { labelOf, sourceOf, type Locked } from './snapshot';

const RUNTIMES = {
  Node: { scheme: 'npm', files: ['.nvmrc', '.node-version'] },
  Python: { scheme: 'pypi', files: ['.python-version'] },
} as const;

const VERSION = /\d+(?:\.\d+){0,2}/g;

/** A version of the runtime that the project says it runs on. */
interface Statement extends Limit {
  readonly lowest: string;
}

function padded(version: string, filler: string): string {
  return [...version.split('.'), filler, filler].slice(0, 3).join('.');
}

/** Undefined if it is no range. */
function lowestIn(scheme: Scheme, range: string): string | undefined {
  const named = (range.match(VERSION) ?? []).flatMap((one) => {
    const next = one.replace(/\d+$/, (last) => String(Number(last) + 1));
    return [padded(one, '0'), padded(next, '0')];
  });
  return ['0.0.0', ...named]
    .sort((a, b) => compareVersions(scheme, a, b) ?? 0)
    .find((version) => satisfies(scheme, version, range));
}

/** Those in the folder of `file`, and above it. */
async function statementsFor({ name }: Runtime, file: string, files: Files): Promise<Statement[]> {
  const { scheme, files: names } = RUNTIMES[name];
  const { projects } = await findProjects(sourceOf(files));
  const inManifests = projects
    .flatMap(({ runtimes }) => runtimes)
    .filter((pin) => pin.name === name.toLowerCase())
    .flatMap(({ file: manifest, version: range }) => {
      // Poetry writes its ranges as npm does.
      const lowest = lowestIn(scheme, range) ?? lowestIn('npm', range);
      return lowest === undefined ? [] : { file: manifest, range, lowest };
    });
  const inOwnFiles = files
    .list(...names.map((one) => `**/${one}`))
    .filter((one) => isBelow(posix.dirname(one), file))
    .flatMap((one) => {
      const range = /^v?(\d[\d.]*)\s*$/m.exec(files.text(one))?.[1];
      // A version manager takes `20` for the latest release of 20.
      return range === undefined ? [] : { file: one, range, lowest: padded(range, '999') };
    });
  return [...inManifests, ...inOwnFiles].filter((one) => isBelow(posix.dirname(one.file), file));
}

async function noteOn(
  runtime: Runtime,
  row: Locked,
  old: Locked | undefined,
  statements: readonly Statement[],
): Promise<string[]> {
  const { scheme } = RUNTIMES[runtime.name];
  const range = await runtime.rangeFor(row.name, row.version);
  const needed = range && lowestIn(scheme, range);
  if (!range || !needed) return [];
  const was = old && (await runtime.rangeFor(old.name, old.version));
  const isLost = (version: string): boolean =>
    satisfies(scheme, version, range) === false &&
    satisfies(scheme, version, was ?? null) !== false;
  const need = `${labelOf(row)} needs ${runtime.name} ${range}`;
  const lost = statements.find(({ lowest }) => isLost(lowest));
  if (lost) return [`${need}, but ${lost.file} says ${lost.range}.`];
  if (statements.length > 0 || !old || !isLost(lowestIn(scheme, was ?? '') ?? '0.0.0')) return [];
  return [`${need}, which ${old.version} did not. Check that yours is new enough.`];
}

/** For each version that has come into `file`. */
export async function runtimeNotes(
  runtime: Runtime,
  file: string,
  { added, removed }: Difference,
  files: Files,
): Promise<string[]> {
  const notes: string[] = [];
  let statements: Promise<Statement[]> | undefined;
  for (const row of added.filter((one) => one.file === file)) {
    const old = removed.find((one) => one.file === file && one.name === row.name);
    try {
      statements ??= statementsFor(runtime, file, files);
      notes.push(...(await noteOn(runtime, row, old, await statements)));
    } catch (error) {
      if (!(error instanceof CodegenieError) || error.code === 'CANCELLED') throw error;
      notes.push(`Which ${runtime.name} ${labelOf(row)} needs is not known: ${error.message}.`);
    }
  }
  return notes;
}
