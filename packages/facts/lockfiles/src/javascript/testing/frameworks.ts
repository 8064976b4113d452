import type { Kind } from '../../testing/kind';
import { joined } from '../../testing/paths';

/** What a framework's settings and arguments say. */
export interface Given {
  /** False for a regular expression that cannot be matched safely. */
  readonly canMatch: (pattern: string) => boolean;
  /** The literals of the first of these settings that is there, or undefined if it has none. */
  readonly values: (...keys: string[]) => string[] | undefined;
  /** Like `values`, but undefined unless all of the setting is literal. */
  readonly whole: (...keys: string[]) => string[] | undefined;
  readonly paths: readonly string[];
  readonly flags: readonly string[];
  /** What a script gives for any of these options, or undefined if it gives nothing. */
  readonly option: (...names: string[]) => string[] | undefined;
}

export interface Selection {
  /** Where patterns start, from the folder of the settings. */
  readonly root?: string | undefined;
  /** Undefined leaves the framework's own patterns. */
  readonly include?: readonly string[] | undefined;
  readonly exclude?: readonly string[] | undefined;
  readonly within?: readonly string[] | undefined;
  /** Narrows down what the other patterns choose. */
  readonly only?: readonly string[] | undefined;
  /** Source files that are run as well, where they hold tests of their own. */
  readonly inSource?: readonly string[] | undefined;
}

export interface Framework {
  readonly id: string;
  /** How a script starts it. */
  readonly call: RegExp;
  readonly command: string;
  /** The names of its config files, and of those that it finds by itself. */
  readonly configs?: readonly [any: RegExp, usual: RegExp];
  /** Its key in `package.json`. */
  readonly manifestKey?: string;
  readonly usual: readonly string[];
  /** Whether a script's paths name the files. Otherwise they narrow down those of the settings. */
  readonly takesPaths?: boolean;
  readonly kind?: Kind;
  select(given: Given): Selection;
}

/** The extension follows at once: no runner's own pattern takes `a.test.e2e.ts`. */
const NAMED = '**/*.{test,spec}.{??,???}';
const asRegexes = (values: string[] | undefined): string[] | undefined =>
  values?.map((value) => (value.startsWith('regex:') ? value : `regex:${value}`));
const atAnyDepth = (values: string[] | undefined): string[] | undefined =>
  values?.map((value) => (/^(?:regex:|\*\*)/.test(value) ? value : `**/${value}`));

/** Each path may be a file, a glob or a folder. */
function named(paths: readonly string[], inFolder: string): string[] | undefined {
  return paths.length > 0
    ? paths.flatMap((path) => [path, ...(path.includes('*') ? [] : [joined(path, inFolder)])])
    : undefined;
}

export const FRAMEWORKS: readonly Framework[] = [
  {
    id: 'vitest',
    call: /^(?:vitest|vp test)(?: run)?(?: |$)/,
    command: 'vitest run',
    configs: [
      /^vitest[\w.-]*\.config[\w.-]*\.[cm]?[jt]s$|^vite\.config\.[cm]?[jt]s$/,
      /^vite(?:st)?\.config\.\w+$/,
    ],
    usual: [NAMED],
    select: ({ values, whole, option }) => ({
      root: (option('--dir') ?? whole('test.dir', 'test.root'))?.[0],
      include: whole('test.include'),
      exclude: [...(values('test.exclude') ?? []), ...(option('--exclude') ?? [])].flatMap(
        (glob) => [glob, `${glob}/**`],
      ),
      inSource: values('test.includeSource'),
    }),
  },
  {
    id: 'jest',
    call: /^(?:jest(?:\.js)?|(?:react-scripts|craco|react-app-rewired) test)(?: |$)/,
    command: 'jest',
    configs: [/^jest[\w.-]*\.config[\w.-]*\.(?:[cm]?[jt]s|json)$/, /^jest\.config\.\w+$/],
    manifestKey: 'jest',
    usual: ['**/__tests__/**', '**/{,*.}{test,spec}.{??,???}'],
    select: ({ canMatch, values, whole, option }) => ({
      root: (option('--rootDir') ?? whole('rootDir'))?.[0],
      include:
        option('--testMatch') ??
        whole('testMatch') ??
        asRegexes(option('--testRegex') ?? whole('testRegex'))?.filter(canMatch),
      exclude: asRegexes([
        ...(option('--testPathIgnorePatterns') ?? values('testPathIgnorePatterns') ?? []),
        ...(values('modulePathIgnorePatterns') ?? []),
      ]),
      within: whole('roots')?.map((root) => `${root}/**`),
      only: asRegexes(option('--testPathPattern', '--testPathPatterns'))?.filter(canMatch),
    }),
  },
  {
    id: 'mocha',
    call: /^(?:_|ts-)?mocha(?:\.js)?(?: |$)/,
    command: 'mocha',
    configs: [/^\.mocharc\.\w+$/, /^/],
    manifestKey: 'mocha',
    usual: ['test/*'],
    takesPaths: true,
    select({ values, paths, flags, option }): Selection {
      const isDeep = flags.includes('--recursive') || values('recursive')?.[0] === 'true';
      const specs = [...(values('spec') ?? []), ...(option('--spec') ?? []), ...paths];
      return {
        include: named(specs.length === 0 && isDeep ? ['test'] : specs, isDeep ? '**' : '*'),
        exclude: [
          ...(values('ignore', 'exclude') ?? []),
          ...(option('--ignore', '--exclude') ?? []),
        ],
      };
    },
  },
  {
    id: 'node:test',
    call: /^(?:node|tsx)(?= (?:.* )?--test(?: |$)) /,
    command: 'node --test',
    usual: ['**/test/**', '**/test-*', '**/{,*[._-]}test.{??,???}'],
    takesPaths: true,
    select: ({ paths }) => ({ include: named(paths, '**') }),
  },
  {
    id: 'playwright',
    call: /^playwright test(?: |$)/,
    command: 'playwright test',
    configs: [/^playwright[\w.-]*\.config[\w.-]*\.[cm]?[jt]s$/, /^playwright\.config\.\w+$/],
    usual: [NAMED],
    kind: 'e2e',
    select: ({ canMatch, values, whole }) => ({
      root: whole('testDir')?.[0],
      include: atAnyDepth(whole('testMatch'))?.filter(canMatch),
      exclude: atAnyDepth(values('testIgnore')),
    }),
  },
  {
    id: 'cypress',
    call: /^cypress run(?: |$)/,
    command: 'cypress run',
    configs: [/^cypress\.config\.[cm]?[jt]s$/, /^/],
    usual: ['cypress/e2e/**/*.cy.*', 'cypress/integration/**'],
    kind: 'e2e',
    select: ({ values, whole }) => ({
      include: whole('e2e.specPattern'),
      exclude: values('e2e.excludeSpecPattern'),
    }),
  },
  {
    id: 'karma',
    call: /^karma start(?: \S*conf\S*)?(?: |$)/,
    command: 'karma start --single-run',
    usual: ['**/*[._-]spec.*'],
    select: () => ({}),
  },
  {
    id: 'jasmine',
    call: /^jasmine(?: |$)/,
    command: 'jasmine',
    usual: ['spec/**/*[sS]pec.*'],
    takesPaths: true,
    select: ({ paths }) => ({ include: named(paths, '**') }),
  },
  {
    id: 'ava',
    call: /^ava(?: |$)/,
    command: 'ava',
    configs: [/^ava\.config\.[cm]?js$/, /^/],
    manifestKey: 'ava',
    usual: [
      NAMED,
      '{,src/,source/}test.*',
      '**/test-*',
      '**/{test,tests,__tests__}/**',
      '!**/_[!_]*',
    ],
    select: ({ whole }) => ({ include: whole('files') }),
  },
  {
    id: 'tap',
    call: /^tap(?: run)?(?: |$)/,
    command: 'tap',
    usual: [NAMED, '**/{test,tests,__tests__}/**', '**/{test,tests}.*'],
    takesPaths: true,
    select: ({ paths }) => ({ include: named(paths, '**') }),
  },
  {
    id: 'bun:test',
    call: /^bun test(?: |$)/,
    command: 'bun test',
    usual: ['**/*[._]{test,spec}.{??,???}'],
    select: () => ({}),
  },
];
