import { LANGUAGES } from '@codegenie/code/languages';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { compileGlobs } from '@codegenie/path-patterns';
import type { BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

export type BlindSpot = {
  readonly reason: 'computed_import' | 'unparsed_file' | 'unparsed_language' | 'configuration';
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
};

/** How a change spreads where no import can be followed. */
export type Spread = 'nowhere' | 'folder' | 'project' | 'nearby_tests';

const PROSE =
  /\.(?:md|markdown|rst|adoc)$|(?:^|\/)(?:LICEN[CS]E|COPYING|CODEOWNERS|\.gitignore)[^/]*$|^\.github\//;
const SETTINGS =
  /^(?:\..+rc(?:\.\w+)?|.+\.config\.\w+|.+\.(?:toml|ini|cfg|lock)|Makefile|\.env.*)$/;
const isOfEcosystem = compileGlobs(
  ECOSYSTEMS.flatMap(({ files: { manifests, locks, settings = [] } }) =>
    [...Object.values(manifests), ...Object.values(locks), settings].flat(),
  ),
);
const TEST_DATA =
  /(?:^|\/)(?:[\w.-]*fixtures?(?:__)?|testdata|__snapshots__|__mocks__|__tests__|tests?|spec)\//;
const IMPORTING_LANGUAGES = LANGUAGES.flatMap(({ unreadImporters = [] }) => unreadImporters);

function isSettings(file: string): boolean {
  return SETTINGS.test(posix.basename(file)) || isOfEcosystem(file);
}

export function spreadOf(
  file: string,
  known: {
    readonly settings: ReadonlySet<string>;
    readonly parsed: ReadonlySet<string>;
    readonly imported: ReadonlySet<string>;
  },
): Spread {
  if (known.settings.has(file) || (isSettings(file) && !known.imported.has(file))) return 'folder';
  if (known.parsed.has(file) && !file.includes('__mocks__/')) return 'nowhere';
  if (TEST_DATA.test(file)) return 'nearby_tests';
  return known.imported.has(file) || PROSE.test(file) ? 'nowhere' : 'project';
}

export function spotFor(file: string, spread: Spread): BlindSpot[] {
  if (spread === 'nowhere') return [];
  if (spread === 'folder')
    return [
      {
        reason: 'configuration',
        message: 'a manifest, lock or config changed, so every test below its folder is listed',
        file,
      },
    ];
  const listed =
    spread === 'project' ? "its project's tests are listed" : 'the nearest tests are listed';
  return [{ reason: 'unparsed_file', message: `its users cannot be followed, so ${listed}`, file }];
}

/** What could reach the change without our seeing it. `isNear` says whether a file is in a reached project. */
export function unseenImporters(
  codeMap: BuiltInFacts['code_map'],
  languages: readonly string[],
  isNear: (file: string) => boolean,
): BlindSpot[] {
  const computed = codeMap.imports.filter(
    ({ specifier, file }) => specifier === null && isNear(file),
  );
  return [
    ...languages
      .filter((name) => IMPORTING_LANGUAGES.includes(name))
      .map((name): BlindSpot => ({
        reason: 'unparsed_language',
        message: `imports in ${name} files are not read`,
      })),
    ...computed.map(({ file, line }): BlindSpot => ({
      reason: 'computed_import',
      message: 'what it imports is decided at run time',
      file,
      line,
    })),
  ];
}
