import { lintPlanted, packageFolderOf } from './planted-workspace';

const source = (name: string) => `${packageFolderOf(name)}/src/*.ts`;
const KNOWING = source('probes');
const ACTING = source('fleet');
const APP = 'apps/cli/src/*.ts';
const LAUNCHER = 'apps/cli/bin/*.js';
const TEST = 'packages/facts/probes/test/*.test.ts';
const EXEMPT = [TEST, 'packages/facts/probes/scripts/*.mjs', 'tools/*.mjs'];

const loadsOf = (...names: string[]) =>
  names.flatMap((name) => [
    `import * as all from '${name}';`,
    `export * from '${name}';`,
    `void import('${name}');`,
    `require('${name}');`,
  ]);

const builtIn = (...names: string[]) =>
  names
    .flatMap((name) => [name, `node:${name}`])
    .flatMap((name) => [...loadsOf(name), `process.getBuiltinModule('${name}');`]);

/** Each piece of `code` is planted in a file of its own, in every place. */
const RULES = [
  {
    says: '[child-process]',
    code: builtIn('child_process', 'cluster'),
    caughtIn: [KNOWING, ACTING, APP, LAUNCHER],
    allowedIn: [source('exec-allowlist'), ...EXEMPT],
  },
  {
    says: '[shell]',
    code: ["run('git', [], { shell: true });", "run('git', [], { 'shell': true });"],
    caughtIn: [source('exec-allowlist'), KNOWING, ACTING],
    allowedIn: EXEMPT,
  },
  {
    says: '[shell]',
    code: [
      "import { exec } from 'node:child_process';",
      "import { execSync } from 'child_process';",
      "import * as all from 'node:child_process';",
      "spawn('git', [], { shell: 'sh' });",
      "spawn('git', [], { shell });",
      'options.shell = true;',
    ],
    caughtIn: [source('exec-allowlist')],
    allowedIn: [TEST],
  },
  {
    says: '[shell]',
    code: [
      "import { spawn, type ChildProcess } from 'node:child_process';",
      'f({ shell: false });',
    ],
    allowedIn: [source('exec-allowlist')],
  },
  { says: '[shell]', code: ["export const step = { shell: 'bash' };"], allowedIn: [KNOWING] },
  {
    says: '[hashing]',
    code: [
      ...builtIn('crypto'),
      ...loadsOf('blake3-wasm', '@noble/hashes/sha2.js'),
      "import { createHash } from 'node:crypto';",
      "import { hash } from 'crypto';",
      "void crypto.subtle.digest('SHA-256', bytes);",
    ],
    caughtIn: [KNOWING, ACTING, source('plugin-loader')],
    allowedIn: [source('hashing'), ...EXEMPT],
  },
  { says: '[hashing]', code: ["import { randomUUID } from 'node:crypto';"], allowedIn: [KNOWING] },
  {
    says: '[fs]',
    code: builtIn('fs', 'fs/promises'),
    caughtIn: [KNOWING, APP, source('plugin-loader')],
    allowedIn: [source('safe-fs'), source('repo-files'), ACTING, LAUNCHER, ...EXEMPT],
  },
  {
    says: '[environment]',
    code: [
      'f(process.env.HOME);',
      "f(process['env']);",
      'const { env } = process;',
      'f(globalThis.process.env);',
      ...builtIn('process'),
    ],
    caughtIn: [KNOWING, source('safe-fs')],
    allowedIn: [APP, source('exec-allowlist'), ACTING, ...EXEMPT],
  },
  {
    says: '[parsers]',
    code: loadsOf('yaml', 'jsonc-parser', 'smol-toml', '@rgrove/parse-xml'),
    caughtIn: [source('plugin-loader')],
    allowedIn: [source('parsers'), 'packages/kernel/plugin-loader/test/*.test.ts'],
  },
  {
    says: '[network]',
    code: [
      ...builtIn('http', 'https', 'http2', 'net', 'tls', 'dgram', 'dns', 'dns/promises'),
      'void fetch(url);',
      'void globalThis.fetch(url);',
      'const { fetch: get } = global;',
      'new WebSocket(url);',
    ],
    caughtIn: [KNOWING, APP],
    allowedIn: [ACTING, TEST],
  },
  {
    says: '[llm]',
    code: loadsOf('openai', 'ai', 'langchain/chains', '@langchain/core', '@google/genai'),
    caughtIn: [KNOWING, APP],
    allowedIn: [ACTING],
  },
  { says: '[llm]', code: loadsOf('airtable', './ai'), allowedIn: [KNOWING] },
  {
    says: '[eval]',
    code: [
      'eval(a);',
      '(0, eval)(a);',
      'globalThis.eval(a);',
      'new Function(a);',
      ...builtIn('vm'),
    ],
    caughtIn: [KNOWING, ACTING, source('plugin-loader')],
    allowedIn: [TEST],
  },
  {
    says: '[one-declaration]',
    code: ['export const [a, b] = [1, 2];'],
    caughtIn: [KNOWING, ACTING],
    allowedIn: EXEMPT,
  },
  {
    says: '[console]',
    code: ['console.log(1);', 'globalThis.console.error(1);', ...builtIn('console')],
    caughtIn: [KNOWING, ACTING, APP],
    allowedIn: EXEMPT,
  },
  {
    says: '[hidden-import]',
    code: [
      'void import(name);',
      'require(`node:${name}`);',
      'process.getBuiltinModule(name);',
      "import { createRequire } from 'node:module';",
    ],
    caughtIn: [KNOWING, APP],
    allowedIn: [source('plugin-loader'), LAUNCHER, ...EXEMPT],
  },
  {
    says: '@nx/enforce-module-boundaries',
    code: loadsOf('@codegenie/github'),
    caughtIn: [KNOWING, APP, TEST],
    allowedIn: [ACTING, 'apps/fleet/src/*.ts'],
  },
  {
    says: '@nx/enforce-module-boundaries',
    code: loadsOf('@codegenie/errors'),
    caughtIn: [source('untagged')],
    allowedIn: [KNOWING, ACTING, APP],
  },
  {
    says: '@nx/enforce-module-boundaries',
    code: loadsOf('@codegenie/testing'),
    caughtIn: [KNOWING, ACTING],
    allowedIn: [TEST],
  },
  {
    says: 'tagged with "type:app"',
    code: loadsOf('@codegenie/cli'),
    caughtIn: [source('hashing'), 'packages/kernel/hashing/test/*.test.ts', 'apps/fleet/src/*.ts'],
  },
  {
    says: '@nx/enforce-module-boundaries',
    code: ["import '../../errors/src/index';", "import 'not-installed';", "import 'chalk';"],
    caughtIn: [KNOWING],
  },
  {
    says: '"scope:know" is not allowed to import',
    code: loadsOf('openai', 'openai/resources', '@anthropic-ai/sdk/messages'),
    caughtIn: [KNOWING, APP],
    allowedIn: [ACTING],
  },
  ...Object.entries({
    'no-non-null-assertion': 'export const first = [1].at(0)!;',
    'explicit-function-return-type': 'export function one() { return 1; }',
    'no-floating-promises': 'Promise.resolve();',
  }).map(([says, code]) => ({ says, code: [code], caughtIn: [KNOWING], allowedIn: [TEST] })),
  { says: 'no-explicit-any', code: ['export type A = any;'], caughtIn: [KNOWING, TEST] },
];

const files: Record<string, string> = {};

/** A launcher is CommonJS, so it takes no `import` or `export` statement. */
function plant(place: string, snippets: string[]) {
  return snippets
    .filter((code) => place !== LAUNCHER || !/^(?:import|export) /.test(code))
    .map((code) => {
      const file = place.replace('*', `planted-${Object.keys(files).length}`);
      files[file] = `${code}\n`;
      return { code, file };
    });
}

const cases = RULES.map(({ says, code, caughtIn = [], allowedIn = [] }) => ({
  says,
  example: code[0],
  places: [
    ...caughtIn.map((place) => ({ place, verdict: 'caught', planted: plant(place, code) })),
    ...allowedIn.map((place) => ({ place, verdict: 'allowed', planted: plant(place, code) })),
  ],
}));

let problems: Map<string, string[]>;

beforeAll(() => {
  problems = lintPlanted(files);
}, 300_000);

function verdictOn(file: string, says: string) {
  const found = problems.get(file);
  if (!found || found.some((problem) => problem.startsWith('fatal'))) return 'not linted';
  return found.some((problem) => problem.includes(says)) ? 'caught' : 'allowed';
}

describe.each(cases)('$says, as in $example', ({ says, places }) => {
  test.each(places)('is $verdict in $place', ({ verdict, planted }) => {
    expect(planted).not.toHaveLength(0);
    expect(planted.map(({ code, file }) => [code, verdictOn(file, says)])).toEqual(
      planted.map(({ code }) => [code, verdict]),
    );
  });
});
