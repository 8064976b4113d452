import { mapped } from './mapped';

const COMPONENTS = {
  'a.vue': `<!-- <script>import 'no'</script> -->
<template><template v-if="a"><p>import x from "no"</p></template><script>import 'no'</script></template>
<script lang="ts" src="./logic.ts" />
<script setup lang="ts" generic="T extends Map<A, B>">
import { ref } from 'vue' // a comment
export type Props = { a: T }</script>
<style>/* <script> */</style>`,
  'b.svelte': `<svelte:head><script src="./no.js"></script></svelte:head>
<script module>export const shared = 1</script>
<script>import A from './a.vue'; export let prop</script>
{#await import('./c.astro')}{/await}`,
  'c.astro': `---
import B from './b.svelte';
export const prerender: boolean = true;
if (!B) return null;
---
<script type="application/ld+json">{ "a": 1, "b": 2 }</script>
<script is:inline>import 'no'</script>
<script>import './logic'</script>`,
  'd.vue': '<template><li /></template>',
  'logic.ts': '',
};

test.each(['\n', '\r\n'])('reads the scripts of components with line ends %j', async (end) => {
  const tree = Object.entries(COMPONENTS).map(([path, text]) => [path, text.replaceAll('\n', end)]);
  const { imports, exportsOf, warnings } = await mapped(Object.fromEntries(tree));
  expect(warnings).toEqual([]);
  expect(imports.map((row) => `${row.file}:${row.line} ${row.target ?? row.package}`)).toEqual([
    'a.vue:3 logic.ts',
    'a.vue:5 vue',
    'b.svelte:3 a.vue',
    'b.svelte:4 c.astro',
    'c.astro:2 b.svelte',
    'c.astro:8 logic.ts',
  ]);
  expect(['a.vue', 'b.svelte', 'c.astro', 'd.vue'].map(exportsOf)).toEqual([
    ['default default', 'type Props'],
    ['default default', 'const shared'],
    ['default default', 'const prerender'],
    ['default default'],
  ]);
});

test('reads a file with Flow types', async () => {
  const { importsOf, exportsOf, warnings } = await mapped({
    'a.js': `import type { T } from './b'; import typeof U from 'u'; import { type V, w } from 'v';
export opaque type Id = string;
export function f(a: ?T, b: {| c: U |}): * { return [(require('r'): any), import('d')]; }
const g = 1; export { g }; export * from 'all'; export default (<i />: Id);`,
    'b.js': 'export type T = {| a: 1 |}; exports.made = (a: T) => a;',
  });
  expect(warnings).toEqual([]);
  expect(importsOf('a.js')).toEqual([
    'type ./b > b.js',
    'type u > (u)',
    'v > (v)',
    'r > (r)',
    'dynamic d > (d)',
    'all > (all)',
  ]);
  expect(exportsOf('a.js')).toEqual([
    'type Id',
    'function f',
    're-export *',
    'default default',
    'const g',
  ]);
  expect(exportsOf('b.js')).toEqual(['type T', 'function made']);
});

test('follows types in JSDoc, in JavaScript only, and not in prose or examples', async () => {
  const text = `/// <reference path="b.d.ts" />
/**
 * @import {
 *   A } from 'a'
 * @param {{ b: import("c").C }} b as import('no') gives it
 * @example
 * { await import('no') }
 */
/* @type {import('no')} */ let d = /** @type {typeof import('e')} */ (1);`;
  const { imports } = await mapped({ 'a.js': text, 'a.ts': text, 'b.d.ts': '' });
  expect(
    imports.map((row) => `${row.file}:${row.line} ${row.kind} ${row.target ?? row.package}`),
  ).toEqual([
    'a.js:1 type b.d.ts',
    'a.js:4 type a',
    'a.js:5 type c',
    'a.js:9 type e',
    'a.ts:1 type b.d.ts',
  ]);
});

test.each([
  ['vite.config.ts', "{ alias: { ui: fileURLToPath(new URL('./src/ui', import.meta.url)) } }"],
  ['vite.config.mjs', '{ alias: [{ find: /^ui\\//, replacement: `${root}/src/ui/` }] }'],
  ['vite.config.js', "{ alias: [{ find: 'ui', replacement: '/src/ui' }] }"],
  ['vitest.config.js', "{ alias: { 'ui/': join(process.cwd(), 'src', 'ui') } }"],
  [
    'build/webpack.base.js',
    "(c) => { c.resolve.alias = { ui: path.join(__dirname, '../src/ui') } }",
  ],
  ['webpack.config.js', "{ alias: { 'ui/dial$': import.meta.dirname + '/src/ui/dial.js' } }"],
  ['rollup.config.js', "[alias({ entries: { ui: new URL('src/ui', import.meta.url).pathname } })]"],
  [
    'jest.config.js',
    "{ moduleNameMapper: { '\\\\.css$': 'x', '^ui/(.*)$': '<rootDir>/src/ui/$1' } }",
  ],
  ['svelte.config.js', "{ kit: { alias: { 'ui/*': 'src/ui/*' } } }"],
])('follows an alias in %s', async (file, config) => {
  const { importsOf } = await mapped({
    [file]: `const root = dirname(fileURLToPath(import.meta.url)); export default ${config}`,
    'src/main.js': "import 'ui/dial'; import 'uix/dial';",
    'src/ui/dial.js': '',
  });
  expect(importsOf('src/main.js')).toEqual(['ui/dial > src/ui/dial.js', 'uix/dial > (uix)']);
});

test('an alias holds only below its config, and never hides a declared package', async () => {
  const { importsOf } = await mapped({
    'package.json': '{ "dependencies": { "axios": "1" } }',
    'a/vitest.config.js':
      "const alias = { axios: './stub', s: './stub' }; export default { alias }",
    'a/other.js': "export default { alias: { t: './stub' } }",
    'a/stub.js': '',
    'a/main.js': "import 'axios'; import 's'; import 't';",
    'b/main.js': "import 's';",
  });
  expect(importsOf('a/main.js')).toEqual(['axios > (axios)', 's > a/stub.js', 't > (t)']);
  expect(importsOf('b/main.js')).toEqual(['s > (s)']);
});

test.each([
  [{ 'package.json': '{ "devDependencies": { "@sveltejs/kit": "2" } }' }, '$lib/a', 'src/lib/a.ts'],
  [{ 'nuxt.config.ts': '' }, '~/a', 'app/a.ts'],
  [{ 'nuxt.config.ts': '' }, '~~/app/a', 'app/a.ts'],
  [{}, '$lib/a', '?'],
])('knows the aliases of a framework: %j %s', async (tree, specifier, target) => {
  const sources = { 'main.ts': `import '${specifier}'`, 'src/lib/a.ts': '', 'app/a.ts': '' };
  const { importsOf } = await mapped({ ...tree, ...sources });
  expect(importsOf('main.ts')).toEqual([`${specifier} > ${target}`]);
});

test('tries moduleSuffixes in order', async () => {
  const { importsOf } = await mapped({
    'tsconfig.json': '{ "compilerOptions": { "moduleSuffixes": [".ios", ""] } }',
    'main.ts': "import './a.js'; import './b'; import './c';",
    ...Object.fromEntries(
      ['a.ts', 'a.ios.ts', 'b.ts', 'c/index.ios.tsx'].map((path) => [path, '']),
    ),
  });
  expect(importsOf('main.ts')).toEqual([
    './a.js > a.ios.ts',
    './b > b.ts',
    './c > c/index.ios.tsx',
  ]);
});

test.each([
  ['an SVG path', `import './a';\nexport const d = '${'M1 2L3 4 '.repeat(900)}';\n`, 1],
  ['a table', `import './a';\nexport default [${'{ a: 1 },'.repeat(900)}];\n`, 1],
  ['minified code', `import"./a";${'function f(){g();}'.repeat(900)}\n`, 0],
])(
  'a file whose long line is %s keeps its imports unless it is minified',
  async (_, text, count) => {
    expect((await mapped({ 'a.js': '', 'b.js': text })).imports).toHaveLength(count);
  },
);
