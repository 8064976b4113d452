// A probe's warning about a file means that facts from that file may be missing.
import { LANGUAGES } from '@codegenie/code/languages';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { compileGlobs } from '@codegenie/path-patterns';
import type { ProbeOutput, Role } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import type { Gap, Topic } from './facts';
import { unreadLanguageOf } from './unread-languages';

/** What each probe finds, and so what a file that it cannot read may hide. */
export const TOPICS_OF_PROBE: Readonly<Record<string, readonly Topic[] | undefined>> = {
  build_system: ['projects', 'runtimes'],
  ci: ['ci', 'runtimes', 'images'],
  code_map: ['imports'],
  containers: ['images', 'runtimes'],
  dependencies: ['packages', 'versions'],
  deployment: ['images'],
  docs: ['docs'],
  ownership: ['owners'],
  symbol_imports: ['imports'],
  symbols: ['imports'],
  test_inventory: ['tests'],
};

/** Any other warning, a new one too, is taken to mean that facts may be missing. */
const HIDES_NOTHING = ['EMPTY_FILE', 'INVALID_RULE', 'RIVAL_LOCKS'];

const REPAIR = 'repair it, or list it under "roles.fixture" if it is a test input';

const REMEDIES: Readonly<Record<string, string | undefined>> = {
  BAD_SHAPE: REPAIR,
  BAD_SYNTAX: REPAIR,
  BINARY_LOCK: 'run "bun install --save-text-lockfile"',
  COMPUTED_DEPENDENCIES: 'read that line, or ask the build tool for its list',
  DUPLICATE_KEY: REPAIR,
  FILE_UNREADABLE: 'check its permissions',
  MISSING_INCLUDE: 'read the file that it includes',
  PARTLY_PARSED: 'read the lines from there on; uses in them are listed as possible',
  UNKNOWN_VERSION: 'write it again with its tool, or upgrade codegenie',
  UNNAMED_REQUIREMENT: 'write it as "name @ url"',
  UNREAD_DEPENDENCIES: 'run "deno info" on its entry point',
};

type Matcher = { readonly id: string; readonly matches: (path: string) => boolean };

let matchers: readonly Matcher[] | undefined;

/** The ecosystems whose manifest, lock or source file this is. */
export function ecosystemsOfFile(path: string): string[] {
  matchers ??= [
    ...ECOSYSTEMS.map(({ id, files: { manifests, locks, markers } }) => ({
      id,
      matches: compileGlobs([...Object.values(manifests), ...Object.values(locks), markers].flat()),
    })),
    ...LANGUAGES.map(({ ecosystem, sources, settings }) => ({
      id: ecosystem,
      matches: compileGlobs([...sources, ...settings]),
    })),
  ];
  const read = matchers.filter(({ matches }) => matches(path)).map(({ id }) => id);
  return [...new Set([...read, ...(unreadLanguageOf(path)?.ecosystems ?? [])])];
}

/** Several probes may stumble on one file, which is named once. */
export function warningGaps(
  outputs: Readonly<Record<string, Pick<ProbeOutput, 'warnings'> | undefined>>,
  roleOf: (file: string) => Role,
): Gap[] {
  const warned = Object.entries(outputs).flatMap(([probe, output]) => {
    const hides = TOPICS_OF_PROBE[probe];
    if (!hides || !output) return [];
    return output.warnings.flatMap(({ code, message, file, line }) =>
      file === undefined || HIDES_NOTHING.includes(code)
        ? []
        : { code, message, file, line, hides },
    );
  });
  return Array.from(groupedBy(warned, ({ file }) => file).values(), (same): Gap => {
    const [{ code, message, file, line }] = same;
    const ecosystems = ecosystemsOfFile(file);
    return {
      kind: 'unreadable',
      message: `the contents of a file, because ${message.replace(/;.*/, '')}`,
      remedy: REMEDIES[code] ?? 'read the file',
      hides: [...new Set(same.flatMap(({ hides }) => hides))],
      ...(ecosystems.length > 0 && { ecosystems }),
      role: roleOf(file),
      file,
      ...(line !== undefined && { line }),
    };
  });
}
