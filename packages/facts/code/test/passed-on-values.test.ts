// A value that leaves its place in an object, a list or a promise is still found, and is taken for no other.
import { expectMarks } from './indexed';

const PAIR = `export class A { run() {} }
export class B { run() {} }
export async function getA() { return new A(); }
export async function getB() { return new B(); }`;
const USING_PAIR = "import { A, B, getA, getB } from './pair';";
const PYTHON_PAIR = 'class A:\n    def run(self): ...\nclass B:\n    def run(self): ...\n';

test('a function that a factory returns in an object is used where that object is', () =>
  expectMarks({
    'cart.ts': `export function useCart() {
  function add() {}
  const clear = () => {};
  function pay() {}
  return {
    add, // → add
    clear, // → clear
    checkOut: pay, // → pay
  };
}`,
    'page.ts': `import { useCart } from './cart';
useCart().add(); // → add?
function reset() {
  const { clear } = useCart(); // → clear?
  clear(); // → clear?
}
useCart().checkOut(); // → pay?
declare const store: any;
store.add(); // → add?
store.checkOut();
new Set().add(1);
export const other = { add: 1 };`,
  }));

test("so is one that a store or a component's setup is made of", () =>
  expectMarks({
    'store.js': `import { defineStore } from 'pinia';
function login() {}
export const useUser = defineStore('user', { actions: { login } }); // → login`,
    'page.vue': `<template>
  <button @click="save" /> <!-- → save? -->
</template>
<script>
import { useUser } from './store';
export default {
  setup() {
    function save() {}
    useUser().login(); // → login?
    return { save }; // → save
  },
};
</script>`,
  }));

test('each result of Promise.all has its own type', () =>
  expectMarks({
    'pair.ts': PAIR,
    'main.ts': `${USING_PAIR}
const [a, b] = await Promise.all([getA(), getB()]);
a.run(); // → A.run
b.run(); // → B.run
const both = [getA(), getB()];
for (const one of await Promise.all(both)) one.run(); // → A.run? B.run?`,
  }));

test('one of two containers can hold what either does', () =>
  expectMarks({
    'pair.ts': PAIR,
    'main.ts': `${USING_PAIR}
export async function main(isA: boolean, as: A[], bs: B[]) {
  (await (isA ? getA() : getB())).run(); // → A.run? B.run?
  for (const one of isA ? as : bs) one.run(); // → A.run? B.run?
  for (const one of isA ? as : []) one.run(); // → A.run
}`,
  }));

test('a type parameter stands for each argument that is given for it', () =>
  expectMarks({
    'Main.java': `import java.util.List;
interface Job { void run(); }
class A implements Job { public void run() {} }
class B implements Job { public void run() {} }
class Main {
  static <T> T pick(T first, T second) { return second; }
  void main() {
    pick(new A(), new B()).run(); // → A.run? B.run?
    pick(new A(), null).run(); // → A.run
    for (var job : List.of(new A(), new B())) job.run(); // → A.run? B.run?
  }
}`,
  }));

test('a fallback is one more thing that a value can be', () =>
  expectMarks({
    'pair.ts': PAIR,
    'main.ts': `${USING_PAIR}
(await getA().catch(() => new B())).run(); // → A.run? B.run?
(await getA().catch(() => null))?.run(); // → A.run
(await getA().catch(() => {}))?.run(); // → A.run`,
  }));

test('in Python too', () =>
  expectMarks({
    'main.py': `${PYTHON_PAIR}
def main(jobs: dict[str, A]):
    jobs.get('a', B()).run()  # → A.run? B.run?
    jobs.pop('a', B()).run()  # → A.run? B.run?
    next(iter(jobs.values()), B()).run()  # → A.run? B.run?
    jobs.get('a').run()  # → A.run
    jobs.get('a', None).run()  # → A.run
    next(iter(jobs.values()), None).run()  # → A.run
`,
  }));

test("a case's `as` binds what its pattern matched", () =>
  expectMarks({
    'main.py': `${PYTHON_PAIR}
def main(job: A):
    match job.next:
        case B() as job:
            job.run()  # → B.run
        case (A() | B()) as job:
            job.run()  # → A.run? B.run?
        case [1, _] as job:
            job.run()  # → A.run? B.run?
`,
  }));

test('a method that a local holds may be called there', () =>
  expectMarks({
    'main.py': `${PYTHON_PAIR}
def main(job: A):
    start = job.run  # → A.run
    start()  # → A.run?
`,
  }));

test('so may one that a constant at the top of a file holds', () =>
  expectMarks({
    'cart.ts': 'export class Cart { total() {} }\nexport const useCart = () => new Cart();',
    'page.ts': `import { useCart } from './cart';
const { total } = useCart(); // → Cart.total
total(); // → Cart.total? page.total`,
  }));

test('a component is used where it is loaded lazily, or where its wrapper is', () =>
  expectMarks({
    'Page.tsx': 'export default function Page() {}',
    'Card.tsx': `import { memo } from 'react';
const Card = () => null;
export default connect()(memo(Card)); // → Card`,
    'app.tsx': `import Card from './Card';
const routes = [() => import('./Page')]; // → Page?
export const list = <Card />; // → Card?`,
  }));

test('a computed name may be any method of a table', () =>
  expectMarks({
    'run.ts': `const handlers = { create() {}, remove() {} };
const others = { update() {} };
export function run(kind: string) {
  handlers[kind](); // → create? remove?
  others.update(); // → update
}`,
  }));

test('a variable that walks a list keeps its type, if the next link has that type too', () =>
  expectMarks({
    'a.js': `export class Link {
  /** @type {Link | null} */
  next = null;
  /** @type {Leaf} */
  leaf;
  run() {}
}
export class Leaf { run() {} }
function walk() {
  let link = new Link();
  while (link) {
    link.run(); // → Link.run
    link = link.next;
  }
  let mixed = new Link();
  while (mixed) {
    mixed.run(); // → Link.run? Leaf.run?
    mixed = mixed.leaf;
  }
}`,
  }));
