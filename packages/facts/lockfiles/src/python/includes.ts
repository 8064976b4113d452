import { posix } from 'node:path';
import { folderOf, resolveIn } from '../folders';
import type { Evidence, Scope } from '../model';
import type { Repository } from '../repository';
import type { NamedFile } from './named-files';
import type { Listed } from './requirement';
import { requirementsTxt, type Include, type RequirementsTxt } from './requirements-txt';

/** A requirement, with the file that holds it. */
export type Wanted = Listed & {
  readonly file: string;
  readonly direct?: boolean | null;
  readonly namedAt?: Evidence;
  /** The manifest that names its file, and so counts it among its own. */
  readonly manifest?: string | undefined;
};

type Pin = { readonly version: string; readonly line: number };

type Named = NamedFile & { readonly manifest: string };

/** All that `pip install -r <root>` reads. */
interface Walk {
  readonly root: string;
  readonly scope: Scope;
  readonly named: Named | undefined;
  readonly required: ReadonlyMap<string, RequirementsTxt>;
  readonly constraints: ReadonlyMap<string, RequirementsTxt>;
}

const MOST_FILES = 256;
const DEV_WORD =
  /^(dev|devel|develop|development|local|tests?|testing|e2e|docs?|documentation|rtd|lint|linting|linters?|style|typing|types|typecheck|mypy|ci|qa|tox|nox|coverage|bench|benchmarks?|build|release)$/;
const DEV_FOLDER = /^(tests?|testing|docs?|ci|\.github)$/;

/** The folder that a requirements file serves. */
export function ownerOf(file: string): string {
  const folder = folderOf(file);
  return posix.basename(folder) === 'requirements' ? folderOf(folder) : folder;
}

/** What pip-compile makes of `x.in`. Any other file is itself. */
export function compiledFrom(file: string): string {
  return file.replace(/\.in$/, '.txt');
}

function scopeOf(file: string): Scope {
  const words = posix.basename(file).toLowerCase().replace('requirements', '-').split(/[-_.]/);
  if (words.some((word) => DEV_WORD.test(word))) return 'dev';
  if (DEV_FOLDER.test(posix.basename(ownerOf(file)))) return 'dev';
  return words.some((word) => /^(optional|extras?)$/.test(word)) ? 'optional' : 'runtime';
}

async function resolve(
  repository: Repository,
  file: string,
  { path, line, isConstraint }: Pick<Include, 'path' | 'line'> & Partial<Include>,
): Promise<string | undefined> {
  const isElsewhere = /:\/\/|\$\{/.test(path);
  // Constraints add no package.
  if (isElsewhere && isConstraint) return undefined;
  const target = isElsewhere ? undefined : resolveIn(folderOf(file), path);
  if (target !== undefined && (await repository.follow(target))) return target;
  const message = 'the included file is not in the repository';
  repository.warn({ code: 'MISSING_INCLUDE', message, file, line });
  return undefined;
}

async function walk(repository: Repository, root: string, named?: Named): Promise<Walk> {
  const required = new Map<string, RequirementsTxt>();
  const constraints = new Map<string, RequirementsTxt>();
  const pending = [{ file: root, into: required }];
  // What pip-compile made of `x.in` holds the versions that it asks for.
  const compiled = compiledFrom(root);
  if (compiled !== root && repository.has(compiled))
    pending.push({ file: compiled, into: constraints });
  for (const { file, into } of pending) {
    const facts = into.has(file) ? undefined : await repository.read(requirementsTxt, file);
    if (!facts) continue;
    if (required.size + constraints.size === MOST_FILES) {
      const message = `the file includes more than ${MOST_FILES} others`;
      repository.warn({ code: 'TOO_DEEP', message, file: root });
      break;
    }
    into.set(file, facts);
    if (facts.badLine !== null) {
      const message = 'this line is not a requirement';
      repository.warn({ code: 'BAD_SYNTAX', message, file, line: facts.badLine });
    }
    for (const include of facts.includes) {
      const target = await resolve(repository, file, include);
      if (target) pending.push({ file: target, into: include.isConstraint ? constraints : into });
    }
  }
  return { root, scope: named?.scope ?? scopeOf(root), named, required, constraints };
}

// Thousands of projects may share one file of constraints.
const PINS = new WeakMap<RequirementsTxt, Map<string, Pin | null>>();

/** Null for a name that has different versions in different environments. */
function pinsIn(facts: RequirementsTxt): Map<string, Pin | null> {
  const known = PINS.get(facts);
  if (known) return known;
  const pins = new Map<string, Pin | null>();
  for (const { name, version, line } of facts.requirements)
    if (version !== null) pins.set(name, pins.has(name) ? null : { version, line });
  PINS.set(facts, pins);
  return pins;
}

function pinOf(name: string, { constraints, required }: Walk): (Pin & Evidence) | undefined {
  for (const files of [constraints, required])
    for (const [file, facts] of files) {
      const pin = pinsIn(facts).get(name);
      if (pin !== undefined) return pin ? { ...pin, file } : undefined;
    }
  return undefined;
}

/** A pin in `x.in` and the same pin in the `x.txt` made of it are one package. */
function restates(pin: Pin & Evidence, { file, version }: Wanted): boolean {
  return pin.version === version && pin.file !== file && pin.file === compiledFrom(file);
}

function wantedIn(file: string, facts: RequirementsTxt, from: Walk): Wanted[] {
  const { group = null, manifest } = from.named ?? {};
  return facts.requirements.map((requirement) => {
    const wanted = { ...requirement, scope: from.scope, group, manifest, file };
    const pin = pinOf(requirement.name, from);
    if (!pin || (requirement.version !== null && !restates(pin, wanted))) return wanted;
    return { ...wanted, version: pin.version, namedAt: { file: pin.file, line: pin.line } };
  });
}

/** What a folder's requirements files ask for. Each file counts once, with the strongest scope that reaches it. */
export async function readRequirements(
  repository: Repository,
  roots: readonly string[],
  namedFiles: readonly Named[] = [],
): Promise<Wanted[]> {
  const walks: Walk[] = [];
  for (const named of namedFiles.slice(0, MOST_FILES)) {
    const root = await resolve(repository, named.manifest, named);
    if (root !== undefined) walks.push(await walk(repository, root, named));
  }
  // What a manifest says of a file beats what the file's name suggests.
  const reached = new Set(walks.flatMap(({ required }) => [...required.keys()]));
  for (const root of roots) if (!reached.has(root)) walks.push(await walk(repository, root));
  const constraining = new Set(walks.flatMap(({ constraints }) => [...constraints.keys()]));
  // `-c requirements.txt` layers one real list on another, but `-c pins.txt` only gives versions.
  const onlyConstrains = ({ root, named }: Walk): boolean =>
    !named &&
    constraining.has(root) &&
    !/requirements|^(base|main|prod)/.test(posix.basename(root)) &&
    !repository.has(root.replace(/\.txt$/, '.in'));
  const rank = ({ scope }: Walk): number => ['runtime', 'optional', 'dev'].indexOf(scope);
  const byFile = new Map<string, Wanted[]>();
  const ordered = walks
    .filter((one) => !onlyConstrains(one))
    .sort((a, b) => rank(a) - rank(b) || b.required.size - a.required.size);
  for (const one of ordered)
    for (const [file, facts] of one.required)
      if (!byFile.has(file)) byFile.set(file, wantedIn(file, facts, one));
  return [...byFile.values()].flat();
}
