import { expectMarks, indexed } from './indexed';

const ITEMS = {
  'items.ts': `export class Item {
  price() { return 1; }
  self() { return this; }
  static async load() { return new this(); }
  get other(): Other | undefined { return undefined; }
}
export class Other { price = () => 2; }
export class Box<T> { constructor(readonly held: T) {} each(use: (one: T) => void) {} }`,
};

test('finds a receiver through annotations, constructors, fields, returns and callbacks', () =>
  expectMarks({
    ...ITEMS,
    'use.ts': `import fs from 'node:fs';
import { Box, Item, type Other } from './items';
import * as all from './items';
interface Cart { items: ReadonlyArray<Item>; byName: Map<string, Other>; pair: [Item, Other] }
type Both = Partial<Cart> & { make(): Promise<Other> };
let late;
const make = () => ({ item: new all.Item() });
async function run({ items }: Cart, cart: Both, any: unknown, table: Record<string, Cart['pair']>) {
  items[0].self().price(); // → Item.price
  items.filter(Boolean).map((one) => one.other).forEach((one) => one?.price()); // → Other.price
  for (const [, one] of cart.byName!) one.price(); // → Other.price
  (await cart.make()).price(); // → Other.price
  cart.make().then((one) => one.price()); // → Other.price
  (await Item.load()).price(); // → Item.price
  new Box(new Item()).held.price(); // → Item.price
  new Box<Other>(any).each((one) => one.price()); // → Other.price
  table[any][1].price(); // → Other.price
  make().item.price(); // → Item.price
  (any as ReturnType<typeof make>).item.price(); // → Item.price
  (any as import('./items').Other).price(); // → Other.price
  late = new Item();
  late.price(); // → Item.price
  if (any instanceof Item) any.price(); // → Item.price
  any.price(); // → Item.price? Other.price?
  (any ? items[0] : cart.pair[1]).price(); // → Item.price? Other.price?
  fs.price();
  'text'.price();
}`,
  }));

test('follows aliases, re-exports, defaults and shadowing', () =>
  expectMarks({
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }',
    'lib/sum.ts': `export function sum(a: string): string;
export function sum(a: number): number;
export function sum(a) { return a; }
export default function mean() { return sum(1); } // → sum@3
export namespace Tools { export const sum = () => 0; sum(); } // → Tools.sum`,
    'lib/index.ts': `export * from './sum'; export * from './index';
export { sum as add, default as average } from './sum';
export * as maths from './sum';`,
    'use.tsx': `import { add as plus, average, maths, Tools } from '@/index';
import Mean from './lib/sum.js';
plus(1); // → sum@3
[1].map(maths.sum); // → sum@3
average(); // → mean
<Mean />; // → mean
Tools.sum(); // → Tools.sum
function a(plus) { plus(); }
function b() { plus(); function plus() {} }
{ const average = 1; average; }
async function c() {
  const { sum } = await import('./lib');
  sum(1); // → sum@3
  import('./lib').then((lib) => lib.sum(1)); // → sum@3
}`,
  }));

test('reads CommonJS, prototypes and fields that are only assigned', () =>
  expectMarks({
    'route.js': `module.exports = Route;
function Route() { this.layer = new Layer(); }
Route.prototype.run = function () { this.layer.run(); }; // → Layer.run
class Layer { run() {} }`,
    'app.js': `var app = exports = module.exports = {};
app.run = function run() { this.stop(); }; // → app.stop
app.stop = function () {};`,
    'tools.js': `exports.start = function () { exports.stop(); }; // → tools.stop
exports.stop = () => {};`,
    'index.js': `const { stop: halt } = require('./tools');
module.exports = { halt, ...require('./app'), Route: require('./route'), begin() {} };`,
    'use.js': `const Route = require('./route');
const all = require('./index');
new Route().run(); // → Route.run
new all.Route().run(); // → Route.run
require('./app').run(); // → app.run
all.run(); // → app.run
all.halt(); // → tools.stop
all.begin(); // → begin`,
    'use.mjs': `import app from './app.js';\napp.run.call(app); // → app.run`,
  }));

test('a call through a base class or an interface is possible for what may implement it', () =>
  expectMarks({
    'a.ts': `interface Shape { area(): number }
abstract class Base { abstract area(): number; #size() {} all() { this.#size(); } } // → Base.#size
class Square extends Base { area() { return 1; } }
class Cube extends Square { area() { return super.area(); } } // → Square.area
const disc: Shape = { area: () => 2 };
export function run(shape: Shape, base: Base) {
  base.area(); // → Base.area Square.area? Cube.area?
  shape.area(); // → Shape.area Base.area? Square.area? Cube.area? disc.area?
}`,
  }));

test('reads the scripts and the markup of components', () =>
  expectMarks({
    'tools.ts':
      'export function format() {}\nexport function useCart() {}\nexport const store = { save() {} };',
    'PriceTag.vue': `<script setup lang="ts">
import { format, store } from './tools';
useCart(); // → useCart?
</script>
<template>
  <b @click="store.save(1)" title="format"> <!-- → save -->
    {{ format('format') }} <!-- → format -->
  </b>
  <i v-for="one in all" :key="{ save: 1 }" />
</template>`,
    'Page.vue': `<script>import PriceTag from './PriceTag.vue'; export default {}</script>
<template><price-tag /></template> <!-- → PriceTag -->`,
    'List.svelte': `<script>import { format, store } from './tools';</script>
{#if format(1)} format {/if} <!-- → format -->
<b on:click={() => $store.save()} /> <!-- → save -->`,
    'page.astro': `---
import Tag from './PriceTag.vue';
import { format } from './tools';
---
<Tag /> <!-- → PriceTag -->
{[1].map((one) => <b>{format(one)}</b>)} <!-- → format -->`,
  }));

const EDITED = `import { Item } from './items';
export function before(item: Item) {
  item.price(); // → Item.price
}
export function editing(item: Item) {
  HERE
}
export function after(item: Item) {
  item.price(); // → Item.price
}`;

test.each([
  ['a call cut short', 'item.price(1, ; // → Item.price? Other.price?'],
  ['a dot at the end', 'item.'],
  ['an open brace', 'if (item) {'],
  ['an open string', "const a = 'abc;"],
  ['two slips', 'const = 1;\n  let ok = 1;\n  foo(]);'],
])('gives what can be read around %s', async (_, slip) => {
  const tree = { ...ITEMS, 'a.ts': EDITED.replace('HERE', slip) };
  await expectMarks(tree, { mayBeBroken: true });
  const { symbols, warnings } = await indexed(tree);
  expect(warnings).toMatchObject([{ code: 'PARTLY_PARSED', file: 'a.ts' }]);
  expect(symbols.named('after')).toHaveLength(1);
});

test('reads Flow', () =>
  expectMarks({
    'a.js': `// @flow
class A { size: number; run(): void { this.stop(); } stop() {} } // → stop
export function go(a: ?A) { return new A().stop(); } // → stop`,
  }));

test('describes definitions and tests without their values', async () => {
  const { all } = await indexed({
    'a.ts': `/** Adds up.
 * @param a One. */
export async function sum<T>(
  a: T,
  password = 'hunter2',
): Promise<T> {
  const inner = (b: number) => b;
  const local = 1;
}
const KEY: string = 'hunter2';
export { KEY };
export enum Color { Red = 'hunter2' }
export type Mode = 'a' | 'b';
class A { private token = 'hunter2'; }
describe('sum', () => {
  it.each([1])('adds %s', () => {});
});`,
  });
  expect(all.map((one) => [one.kind, one.qualified_name, one.signature, one.exported])).toEqual([
    ['function', 'sum', 'async function sum<T>(a: T, password = …): Promise<T>', true],
    ['function', 'sum.inner', 'const inner = (b: number)', false],
    ['constant', 'KEY', 'const KEY: string', true],
    ['enum', 'Color', 'enum Color', true],
    ['constant', 'Color.Red', 'Red', true],
    ['type', 'Mode', "type Mode = 'a' | 'b'", true],
    ['class', 'A', 'class A', false],
    ['field', 'A.token', 'private token', false],
    ['test', 'sum', "describe('sum')", false],
    ['test', 'adds %s', "it('adds %s')", false],
  ]);
  expect(all[0]).toMatchObject({ documentation: 'Adds up.', line: 3, last_line: 9 });
});

test('may mean a method of what was put on the global object', () =>
  expectMarks({
    'http.js': 'export class Http { send() {} }\nwindow.$http = new Http();',
    'use.js': 'window.$http.send(); // → Http.send?\nwindow.send();\nnavigator.beacon.send();',
  }));

test('a spy names a member of its first argument', () =>
  expectMarks({
    'a.ts': `export class Box { total() {} }
export class Bag { total() {} }
jest.spyOn(new Box(), 'total'); // → Box.total
sinon.stub(Bag.prototype, 'total'); // → Bag.total
console.log(new Box(), 'total');`,
  }));

test('finds what is added to a whole export, to the window, or given to a tag', () =>
  expectMarks({
    'parser.js':
      'function Parser() {}\nmodule.exports = Parser;\nmodule.exports.defaults = { a: f() };',
    'script.js': 'function greet() {}',
    'global.d.ts':
      'interface Window { ASSETS: string }\ndeclare var STARTED: number;\ndeclare module "a" { import b from "b"; }',
    'added.ts':
      'export {};\ndeclare global { interface Window { FLAGS: string } function track(): void }',
    'own.ts': 'export class Own { greet() {} }\nexport interface Props {}',
    'app.ts': `import type { Props } from './own';
const Parser = require('./parser');
Parser.defaults; // → defaults
window.greet(); // → script.greet?
window.ASSETS; // → ASSETS?
window.FLAGS; // → FLAGS?
track(); // → track?
window.Props;
global.STARTED; // → STARTED?
styled.div<Props>\`\`; // → Props`,
  }));

test('what a module declaration holds is possible where its package or its namesake is used', () =>
  expectMarks({
    'store.ts': '\n\nexport class Store {}',
    'types.d.ts': `declare module './store' { interface Store { extra(): void } }
declare module 'untyped' { export function parse(): void; export class Box { open(): void } }`,
    'app.ts': `import { Store } from './store';
import * as untyped from 'untyped';
let store: Store; // → Store@3 Store@1?
untyped.parse(); // → parse?
JSON.parse('');
new untyped.Box().open(); // → Box? Box.open?`,
  }));

test("the markup of Vue's Options API names the component's members, and those of a mixin", () =>
  expectMarks({
    'mixin.js': 'export default { methods: { notify() {} } };',
    'Other.vue': '<script>\nexport default { methods: {\nsave() {} } };\n</script>',
    'Cart.vue': `<template>
  <b @click="save"> <!-- → save@8 -->
  {{ total }} <!-- → total -->
  {{ notify() }} <!-- → notify? -->
</b></template>
<script>
export default {
  methods: { save() {} },
  computed: { total() {} },
};
</script>`,
  }));

test("the default of an unknown value is no use of every module's default export", async () => {
  const { symbols } = await indexed({
    'settings.ts': 'export default make();',
    'load.ts': 'export const load = (module) => module.default;',
  });
  expect(symbols.references(symbols.definedIn('settings.ts')[0])).toEqual([]);
});
