import { expectMarks } from './indexed';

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
