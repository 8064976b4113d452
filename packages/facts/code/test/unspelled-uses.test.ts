// Uses in which the definition's name is left out, or is spelled in another way.
import { expectMarks, indexed } from './indexed';

test("a class method's `cls(…)` constructs its class", () =>
  expectMarks({
    'cart.py': `class Cart:
    size: int
    def __init__(self, size): ...
    @classmethod
    def empty(cls):
        return cls(size=0)  # → Cart.__init__ Cart.size
    def copy(self):
        type(self)(1)  # → Cart.__init__
        return self.__class__(1)  # → Cart.__init__
    def others(self, classes):
        for cls in classes:
            cls(1)
`,
  }));

test("a static method's `new this(…)` does", () =>
  expectMarks({
    'cart.ts': `export class Cart {
  constructor(size: number) {}
  static empty() { return new this(0); } // → Cart.constructor
}`,
  }));

test('a constructor with no arguments may be called by each subclass', () =>
  expectMarks({
    'Base.java': 'class Base {\n  Base() {}\n  Base(int size) {}\n}',
    'Sub.java': 'class Sub extends Base { Sub() {} } // → Base@1 Base@2?',
  }));

test('a Python pattern reads fields, and `replace` writes them', () =>
  expectMarks({
    'point.py': `from dataclasses import dataclass, replace
@dataclass
class Point:
    left: int
class Box:
    left: int
def move(point: Point):
    match point:
        case Point(left=0):  # → Point.left
            return replace(point, left=2)  # → Point.left
    return point._replace(left=1)  # → Point.left
`,
  }));

test("an annotation's lone argument is its `value`", () =>
  expectMarks({
    'Role.java': '@interface Role { String value(); }',
    'Admin.java': '@Role("admin") // → Role.value\nclass Admin {}',
  }));

test("a record's component is used by its own name inside the record", () =>
  expectMarks({
    'Point.java': `record Point(int left) {
  Point { if (left < 0) throw new Error(); } // → Point.left
  int twice() { return this.left * 2; } // → Point.left
}`,
  }));

test('a member of an enum is used by the next', () =>
  expectMarks({ 'size.ts': 'enum Size {\n  One = 1,\n  Two = One + 1, // → Size.One\n}' }));

test('an embedded field has the name of its type', () =>
  expectMarks({
    'go.mod': 'module shop\n',
    'shop.go': `package shop
type Cart struct{ size int }
type Order struct{ *Cart } // → Cart
func size(order Order) int {
  return order.Cart.size // → Cart
}`,
  }));

test("a JSX attribute and a picked key are uses of a component's property", () =>
  expectMarks({
    'card.tsx': `class Cart { pay() {} }
interface Props { title: string; onPick(cart: Cart): void }
function Card(props: Props) {}
type Head = Pick<Props, 'title'>; // → Props.title
type Body = Omit<Props, 'title' | 'other'>; // → Props.title
const card = <Card title="a" />; // → Props.title
const picked = <Card onPick={(cart) => cart.pay()} />; // → Cart.pay
const plain = <a title="a" />;`,
  }));

test("Svelte's directives and stores", () =>
  expectMarks({
    'lib.js': 'export function tip() {}\nexport function fly() {}\nexport const count = 1;',
    'page.svelte': `<script>
  import { tip, fly, count } from './lib';
  let value = '';
  let active = true;
  let state = $state(1);
  console.log($count); // → count
</script>
<input use:tip /> <!-- → tip -->
<input transition:fly|local={{ y: 1 }} /> <!-- → fly -->
<input bind:value class:active /> <!-- → value active -->
<input bind:value={state} class:active={true} /> <!-- → state -->`,
  }));

test("Vue's directives, shorthands, template refs and styles", () =>
  expectMarks({
    'page.vue': `<script setup>
const vFocus = {};
const userName = 'a';
const box = ref();
const color = 'red';
</script>
<template>
  <input v-focus.once /> <!-- → vFocus -->
  <input :user-name /> <!-- → userName -->
  <input :user-name="1" />
  <input ref="box" /> <!-- → box -->
</template>
<style>
a { color: v-bind(color) } // → color
</style>`,
  }));

test('a default export may be imported automatically, by the name of its file', async () => {
  const { symbols } = await indexed({
    'components/shop/cart/Item.client.vue': '<template><p /></template>',
    'components/UserCard.vue': '<script>export default {};</script>',
    'components/Other.vue': '<template><p /></template>',
    'composables/use-cart.ts': 'export default function useCart() {}',
    'pages/index.vue': `<template>
  <user-card />
  <LazyShopCartItem />
</template>
<script setup>
useCart();
defineProps({ size: { default: 1 } }).default;
</script>`,
    'pages/own.vue': `<script setup>import UserCard from '../components/Other.vue';</script>
<template><UserCard /></template>`,
  });
  const usesOf = (name: string) =>
    symbols
      .references(symbols.named(name)[0])
      .map((one) => `${one.file}:${one.line} ${one.certainty}`);
  expect(usesOf('UserCard')).toEqual(['pages/index.vue:2 possible']);
  expect(
    symbols.references(symbols.definedIn('components/shop/cart/Item.client.vue')[0]),
  ).toMatchObject([{ file: 'pages/index.vue', line: 3, certainty: 'possible' }]);
  expect(usesOf('useCart')).toEqual(['pages/index.vue:6 possible']);
  expect(usesOf('Other')).toEqual(['pages/own.vue:1 exact', 'pages/own.vue:2 exact']);
});

test("what is left of a type's renamed method is found where the type is not named", async () => {
  const { symbols } = await indexed({
    'store.ts': 'export class Store { renamed() {} }\nexport class Disk extends Store {}',
    'app.ts': `import { Disk } from './store';
export class Queue {}
export const app = { disk: new Disk(), queue: new Queue() };`,
    'page.ts': `import { app } from './app';
app.disk.load();
app.queue.load();
(app as any).other.load();`,
    'list.ts': 'declare const list: any;\nlist.map();',
  });
  expect(symbols.unresolved('load', 'Store').map(({ line }) => line)).toEqual([2, 4]);
  expect(symbols.unresolved('map', 'Store')).toEqual([]);
});

test("what a subclass assigns is its base's attribute too", () =>
  expectMarks({
    'count.py': `class Base:
    def __init__(self):
        self.count = 0
class Sub(Base):
    def bump(self):
        self.count = 5  # → Base.count?
    def show(self):
        print(self.count)  # → Base.count? Sub.count
`,
  }));

test('assigning to a property declares no field', () =>
  expectMarks({
    'account.py': `class Account:
    def reset(self):
        self.total = 0  # → Account.total
    @property
    def total(self): ...
    @total.setter
    def total(self, value): ...
`,
  }));

test("a query's keywords may be fields", () =>
  expectMarks({
    'post.py': `class Post:
    title = 1
class Page:
    title = 1
def find(query, client):
    Post.objects.all().get(title__contains='a')  # → Post.title?
    query.update(title='a')  # → Post.title? Page.title?
    client.get('/', title='a')
`,
  }));

test('a key is a field only of a value that is known to have one', () =>
  expectMarks({
    'job.py': `from typing import TypedDict
class Job(TypedDict):
    size: int
def run(job: Job, other) -> Job:
    job['size']  # → Job.size?
    job.get('size')  # → Job.size?
    other['size']
    return {'size': 1}  # → Job.size?
`,
  }));

test('a function gives a value to the field that it is expected for', async () => {
  const { symbols } = await indexed({
    'run.ts': `interface Options { onDone: () => void }
function run(options: Options) {}
run({ onDone: () => {} });`,
  });
  expect(symbols.references(symbols.named('Options.onDone')[0])).toMatchObject([
    { line: 3, kind: 'write' },
  ]);
});

test("an element's type arguments", () =>
  expectMarks({
    'table.tsx': 'interface Row {}\nfunction Table<T>() {}\n<Table<Row> />; // → Row',
  }));

test("a schema's methods are definitions", () =>
  expectMarks({
    'user.js': `const schema = new (require('mongoose').Schema)({});
schema.methods.check = function () {};
module.exports = (user) => user.check(); // → check?`,
  }));
