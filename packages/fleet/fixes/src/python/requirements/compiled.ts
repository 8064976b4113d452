// A file from `uv pip compile` or `pip-compile`. uv resolves both, since it can refuse to build.
import { CodegenieError } from '@codegenie/errors';
import { posix } from 'node:path';
import { mappingIn } from '../../documents';
import type { Files } from '../../files';
import type { Copy, Manager, Move, Workbench } from '../../recipe';
import { fill, textFrom } from '../../scratch/fill';
import { inertProject, isSelfContained } from '../pyproject';
import type { PythonSettings } from '../settings';
import type { SimpleIndex } from '../simple-index';
import { runUv, upgradeFlags, uvVersion } from '../uv';
import type { Compilation } from './command';
import { entriesOf, isHashed, needsOf, textOf, type Entry } from './entries';
import { graft } from './graft';
import { withIncludes } from './inputs';

const VIA = /#\s*via\b/;
/** A project, a folder, an address or a request for sources: uv builds each to learn what it needs. */
const BUILT =
  /^\s*(?:-e|--editable|--no-binary|[./~]|[\w+]+:|[\w.-]+\/|[^#\n]*\s@|[\w.[\],-]+@).*/m;

export interface Compiled {
  readonly file: string;
  readonly first: Files;
  readonly compilation: Compilation;
  readonly settings: PythonSettings;
  readonly index: SimpleIndex;
  readonly indexes: { readonly main: string; readonly extra: readonly string[] };
}

async function codeIn(
  { file, first, index }: Compiled,
  inputs: readonly string[],
): Promise<string | undefined> {
  for (const input of inputs) {
    if (!first.has(input))
      throw new CodegenieError(
        'SETUP_NEEDED',
        `${file} is compiled from ${input}, which is not in the repository`,
        'compile it yourself, with --upgrade-package',
      );
    const isProject = /\.(?:toml|py|cfg)$/.test(input);
    if (isProject && !isSelfContained(first, input)) return `the build backend of ${input}`;
    const line = isProject ? undefined : BUILT.exec(first.text(input))?.[0];
    if (line) return `the build of "${line.trim()}" in ${input}`;
  }
  const entries = entriesOf(first.text(file));
  const all = await Promise.all(
    entries.map(({ name, version }) => index.distributionsOf(name, version)),
  );
  const at = all.findIndex((some) => some.length > 0 && !some.some(({ isWheel }) => isWheel));
  return at < 0 ? undefined : `the build of ${entries[at]?.name ?? ''}, which has no wheel`;
}

function styleOf(entries: readonly Entry[]): string[] {
  const hasExtras = entries.some(({ statement }) => /^[\w.-]+\[/.test(statement));
  return [
    ...(entries.some(isHashed) ? ['--generate-hashes'] : []),
    ...(hasExtras ? ['--no-strip-extras'] : []),
  ];
}

export function openCompiled(compiled: Compiled, workbench: Workbench): Partial<Manager> {
  const { file, first, compilation, settings, indexes } = compiled;
  const { cwd, sources, constraints, args, unlisted } = compilation;
  const inputs = withIncludes([...sources, ...constraints], first);
  const original = entriesOf(first.text(file));
  const isAnnotated = VIA.test(first.text(file));
  /** Of the last run. It has the edges, even if the file does not. */
  let output = '';

  /** Another compiled file can constrain this one. It gets the same fix in its own turn. */
  function inputText(input: string, files: Files, moving: readonly string[]): string {
    if (input.endsWith('.toml')) return inertProject(mappingIn(files, '.', input));
    if (sources.includes(input) || !VIA.test(files.text(input))) return files.text(input);
    const loosened = (entry: Entry): Entry =>
      moving.includes(entry.name) ? { ...entry, statement: `${entry.name}>=0\n` } : entry;
    return textOf(entriesOf(first.text(input)).map(loosened));
  }

  async function run(copy: Copy, files: Files, moves: readonly Move[]): Promise<Entry[]> {
    const current = entriesOf(files.text(file));
    const moved = current.filter(
      ({ name, version }) => !original.some((one) => one.name === name && one.version === version),
    );
    const moving = [...moves, ...moved].map(({ name }) => name);
    if (copy.isUntrusted) fill(copy, files, files.list());
    for (const input of inputs.filter(
      (one) => !copy.isUntrusted || !/\.(?:toml|py|cfg)$/.test(one),
    ))
      copy.write(input, inputText(input, files, moving));
    // uv takes the versions in the output as preferences.
    copy.write(file, textOf(current));
    const pins = current
      .filter(({ name }) => moves.some((move) => move.name === name))
      .map((pin) => ({
        ...pin,
        version:
          moves.find(({ name, from }) => name === pin.name && from === pin.version)?.to ??
          pin.version,
      }));
    await runUv(copy, workbench, settings, {
      cwd,
      args: [
        ...['pip', 'compile', ...args, `--output-file=${posix.relative(cwd, file)}`, '--no-header'],
        ...styleOf(original),
        ...upgradeFlags(pins),
        ...(copy.isUntrusted ? [] : ['--no-build']),
      ],
      naming: [indexes.main, ...indexes.extra, ...inputs.map((input) => files.text(input))].join(
        '\n',
      ),
      env: {
        UV_DEFAULT_INDEX: indexes.main,
        ...(indexes.extra.length > 0 && { UV_INDEX: indexes.extra.join(' ') }),
      },
    });
    const text = textFrom(copy, file);
    output = text;
    return entriesOf(text)
      .filter(({ name }) => !unlisted.includes(name) || original.some((one) => one.name === name))
      .map((entry) => (isAnnotated ? entry : { ...entry, annotation: '' }));
  }

  let code: Promise<string | undefined> | undefined;
  async function compile(files: Files, moves: readonly Move[]): Promise<Entry[]> {
    const runs = await (code ??= codeIn(compiled, inputs));
    return workbench.inCopy((copy) => run(copy, files, moves), { runs });
  }

  let base: Promise<Entry[]> | undefined;
  async function relock(files: Files, moves: readonly Move[]): Promise<Files> {
    const before = await (base ??= compile(first, []));
    if (moves.length === 0) return files.withText(file, graft(files.text(file), before, before));
    const next = await compile(files, moves);
    return files.withText(file, graft(files.text(file), before, next, moves));
  }

  return {
    findTool: () => uvVersion(workbench),
    relock,
    needsIn: () => Promise.resolve(needsOf(output)),
    async checkFrozen(files): Promise<string> {
      const locked = entriesOf(files.text(file));
      const other = (await compile(files, [])).find(
        ({ name, version }) => !locked.some((one) => one.name === name && one.version === version),
      );
      if (other === undefined) return 'uv pip compile';
      throw new CodegenieError(
        'CHECK_FAILED',
        `compiling ${file} again gives ${other.name} ${other.version}`,
        'compile it yourself, and commit the result',
      );
    },
  };
}
