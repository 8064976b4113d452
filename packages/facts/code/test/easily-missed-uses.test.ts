import { expectMarks, indexed } from './indexed';

test("a Python function's head is read where the function is defined", () =>
  expectMarks({
    'log.py': `from typing import TypeVar
LIMIT = 1
class Plain: ...
class date: ...
def cached(function): ...
T = TypeVar('T', Plain, str)  # → Plain
class Formatter:
    FORMAT = ''
    class Options: ...
    def checked(function): ...
    @checked  # → checked
    def a(self, fmt=FORMAT) -> Options:  # → FORMAT Options
        return FORMAT
    def date(self) -> date: ...  # → log.date
@cached  # → cached
def b(LIMIT=LIMIT):  # → LIMIT
    cached = LIMIT
    return lambda Plain=Plain: 1  # → Plain`,
  }));

test('TypeScript', () =>
  expectMarks({
    'types.d.ts': 'type Hidden = string;\nexport type Shown = number;',
    'listed.d.ts': 'type Private = string;\nexport {};',
    'a.ts': `import type { Hidden } from './types';
interface Reply { id?: number }
const KEY = Symbol();
function make<T>() {}
let hidden: Hidden; // → Hidden
interface Keyed { [KEY]: true } // → KEY
type Made = typeof make<Reply>; // → Reply
send({ data: {} satisfies Reply }); // → Reply
send({ data: 1 satisfies Reply }); // → Reply
send({ data: {} as const satisfies Reply }); // → Reply
class Sender { run = (() => 1) satisfies Reply } // → Reply
export default hidden satisfies Reply; // → Reply`,
  }));

test("a Go method's receiver", () =>
  expectMarks({
    'go.mod': 'module example.com/shop\n',
    'shop.go': 'package shop\ntype Cart struct{}\nfunc (c *Cart) Total() {} // → Cart',
  }));

test('Rust', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': `use std::future::IntoFuture;
enum Discount { None }
struct Request;
impl Request { fn send(self: Box<Discount>) {} } // → Discount
struct Reply;
impl Reply { fn text(&self) {} }
impl IntoFuture for Request { type Output = Reply; }
async fn run(request: Request) {
    let discount = Discount::None; // → Discount
    request.await.text(); // → text
}`,
  }));

test('C#', () =>
  expectMarks({
    'Cart.cs': `class KeptAttribute {}
class Cart {
  const int Windows = 10;
  void Add<[Kept] T>() {} // → KeptAttribute
  bool IsShort(Span span) => span < Span.From(Timer.Ticks * Windows); // → Windows
  void Run() => Wait(Timer.Ticks * Windows); // → Windows
}`,
  }));

test("a Kotlin extension of a class that is an outside one's alias on some platform", () =>
  expectMarks({
    'common/Image.kt': 'package shop\nexpect class Image\nfun Image.blurred() {}\n',
    'android/Image.kt': 'package shop\nactual typealias Image = android.graphics.Bitmap\n',
    'android/Show.kt': `package shop
import android.graphics.Bitmap
fun show(bitmap: Bitmap) {
  bitmap.blurred() // → blurred?
}
`,
  }));

// As after adding a parameter, when the callers are what one asks for.
test.each([
  ['Cart.java', 'class Cart { void add(int a, int b) {} }\nclass Shop { void run(Cart cart) {'],
  [
    'Cart.cs',
    'class Cart { public void add(int a, int b) {} }\nclass Shop { void run(Cart cart) {',
  ],
  ['Cart.kt', 'class Cart { fun add(a: Int, b: Int) {} }\nclass Shop { fun run(cart: Cart) {'],
])('a call whose arguments no longer fit, in %s', (file, opening) =>
  expectMarks({ [file]: `${opening}\n  cart.add(1); // → add?\n}\n}\n` }),
);

test('so is a construction', () =>
  expectMarks({
    'Cart.java': `class Cart {
  Cart(int a, int b) {}
  static Object make() { return new Cart(1); } // → Cart@1 Cart@2?
}`,
  }));

test('of a common name, it is listed where the type is named', () =>
  expectMarks({
    ...Object.fromEntries(
      Array.from({ length: 100 }, (_, n) => [`A${n}.java`, `class A${n} { int add; }`]),
    ),
    'Cart.java': 'class Cart { void add(int a, int b) {} }',
    'Shop.java': 'class Shop {\n  void run(Cart cart) { cart.add(1); } // → Cart.add?\n}',
  }));

test('a method of an inner class does not hide a local of its name', () =>
  expectMarks({
    'A.java': `interface Reply { void send(); }
interface Action { void reply(); }
class A {
  Action wrap(Reply reply) {
    return new Action() { public void reply() { reply.send(); } }; // → Reply.send
  }
}`,
    'b.kt': `fun wrap(reply: Reply) = object : Action {
  override fun reply() { reply.send() } // → Reply.send
}`,
  }));

test('a lambda is never a class, and an annotation is an Annotation', () =>
  expectMarks({
    'A.java': `import java.lang.annotation.Annotation;
import java.util.function.Function;
@interface Named {}
class A {
  void bind(Class<?> type) {}
  void bind(Function<String, String> make) {}
  void bind(Annotation annotation) {}
  void run(Named named) {
    bind(text -> text); // → bind@6
    bind(named); // → bind@7
  }
}`,
  }));

test('a module can be spread, taken apart, or added to what it exports', () =>
  expectMarks({
    'text.mjs': 'export function trim() {}\nexport function pad() {}',
    'failure.js': `module.exports = Failure;
class Failure extends Error {}
function wrap() {}
module.exports.wrap = wrap;`,
    'a.mjs': `import * as text from './text.mjs';
const all = { ...text, own: 1 };
all.trim(); // → trim
const { pad: widen } = text;
widen(); // → pad`,
    'b.js': `const Failure = require('./failure');
const { wrap, ...rest } = require('./failure');
Failure.wrap(); // → wrap
wrap(); // → wrap`,
  }));

test("JavaScript's static members and those of instances do not hide each other", () =>
  expectMarks({
    'a.js': `class Base { load() {} join() {} }
Base.join = () => {};
class Heir extends Base { static load() {} }
new Heir().load(); // → load@1
Heir.load(); // → load@3
new Base().join(); // → join@1
Heir.join(); // → join@2`,
  }));

test('a type guard narrows, `Function` may be any class, and a declared class its namesake', () =>
  expectMarks({
    'api.d.ts': 'export class Store { save(): void }',
    'store.js': '\nexport class Store { save() {} }',
    'a.ts': `import type { Store } from './api';
class Cart { total() {} static make() {} save() {} }
class Box { total() {} }
declare function isCart(value: unknown): value is Cart;
declare function isReady(value: unknown): boolean;
function pay(value: unknown, box: Box, type: Function, store: Store) {
  if (isCart(value)) value.total(); // → Cart.total
  else value.total(); // → Cart.total? Box.total?
  if (isReady(box)) box.total(); // → Box.total
  let later = box;
  if (isReady(later)) later = new Cart();
  later.total(); // → Cart.total? Box.total?
  (type as Function).make(); // → Cart.make?
  store.save(); // → Store.save@1 Store.save@2?
}`,
  }));

test('a call of what a getter gives is a use of the getter', () =>
  expectMarks({
    'a.py': `from typing import Callable
class Term:
    @property
    def merge(self) -> Callable[[int], int]: ...
Term().merge(1)  # → merge`,
    'b.ts': `class Form { get submit() { return () => 1; } }
new Form().submit(); // → submit`,
  }));

test('a check holds in the rest of its condition, and after a guard that leaves', () =>
  expectMarks({
    'global.d.ts': "type Basket = import('./a').Cart;",
    'b.ts': 'export class Basket {}',
    'a.ts': `export class Cart { total() {} }
class Box { total() {} }
declare function isCart(value: unknown): value is Cart;
function pay(a: unknown, b: unknown, c: unknown, d: unknown, basket: Basket) {
  if (isCart(a) && a.total()) return; // → Cart.total
  a.total(); // → Cart.total? Box.total?
  if (!(b instanceof Box) || b.total()) throw b; // → Box.total
  b.total(); // → Box.total
  c.total(); // → Cart.total? Box.total?
  if (!isCart(c)) { return; }
  c.total(); // → Cart.total
  if (a) if (!isCart(d)) return;
  switch (a) {
    case 1: if (!isCart(d)) break;
    case 2: d.total(); // → Cart.total? Box.total?
  }
  d.total(); // → Cart.total? Box.total?
  basket.total(); // → Cart.total
}`,
  }));

test("a call may be of a class's twin in another source set of its module", () =>
  expectMarks({
    'a/src/main/java/Hook.java': 'class Hook { static void run() {} }',
    'a/src/main/java17/Hook.java': '\nclass Hook { static void run() {} }',
    'b/src/main/java/Hook.java': '\n\nclass Hook { static void run() {} }',
    'a/src/main/java/Main.java': 'class Main { { Hook.run(); } } // → run@1 run@2?',
  }));

test('a check that is no type guard leaves what is known of a value from outside', async () => {
  const { symbols } = await indexed({
    'a.ts': `import { isOpen, type Socket } from 'net-lib';
export function stop(socket: Socket) {
  if (!isOpen(socket)) return;
  socket.close();
}`,
  });
  expect(symbols.outside('Socket.close')).toMatchObject([{ line: 4, certainty: 'exact' }]);
});
