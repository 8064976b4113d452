// Valid code that the grammars refuse. `expectMarks` also fails on a file that is only partly parsed.
import { expectMarks, indexed } from './indexed';

test('Java', () =>
  expectMarks({
    'Shape.java': `import module java.base;
sealed interface Shape {
  record Circle(int radius) implements Shape {}
  record Square(Shape inner) implements Shape {}
}
class Base {
  Base(int size) {}
  static int check(int size) { return size; }
}
class Sized extends Base { // → Base@6
  Sized(String @Nullable ... names) {
    int size = check(names.length); // → check
    super(size); // → Base@6 Base@7
  }
  int of(Object shape) {
    return switch (shape) {
      case Shape.Square(Shape.Circle(int radius)) -> check(radius); // → Square Circle check
      case final String text -> check(1); // → check
      case Integer _, Long _ -> check(2); // → check
    };
  }
}`,
  }));

test('Go', () =>
  expectMarks({
    'go.mod': 'module example.com/shop\n',
    'shop.go': `package shop
const Limit = 3
type Item struct{ Count int }
func (Item) Price() int { return 1 }
func (i Item) As[T any](value T) Item { return i }
func Find() Item { return Item{} }
func run(item Item) {
	new(Find()).Price() // → Find Price
	new(Item{}).Price() // → Price
	new(Item).Price() // → Price
	new(item).Price() // → Price?
	new(Limit + 1) // → Limit
	new(Limit) // → Limit
	new(item.Count) // → Count
	new(map[string]struct{})
	new([]interface{})
	item.As(1).Price() // → As Price
}`,
  }));

test('Python', () =>
  expectMarks({
    'goods.py': 'class Item:\n    def price(self): ...\n',
    'shop.py': `lazy from goods import Item
type Pair[T: int = int, *Rest = *tuple[int]] = list[T]
class Box[T = int]:
    def first(self, size=1) -> Item: ...
def run[
    T = str,
](box: Box, parts):
    box.first(size=2).price()  # → first price
    return {**part for part in parts}`,
  }));

test('C#', () =>
  expectMarks({
    'Cart.cs': `class Cart<T> where T : allows ref struct {
  public int Total { get; set; }
  public void operator +=(int more) {}
  static bool Check(bool value) => value;
  void Run(Cart<T>? other, bool async) {
    other?.Total = 1; // → Total
    if (async) Check(async); // → Check
    Try((text, out number) => Check(true)); // → Check
  }
}`,
  }));

test('PHP', () =>
  expectMarks({
    'cart.php': `<?php
function rounded($value) {}
class Cart {
  public function __construct(final public private(set) int $total, protected(set) int $tax) {}
  public function run() {
    (void) rounded($this->total); // → rounded total
    return clone($this, ['x' => 1]) |> rounded(...); // → rounded
  }
}`,
  }));

test.each([
  ['a.rs', 'unsafe extern "C" { pub safe fn a(); unsafe static B: u8; }'],
  ['a.rs', 'fn a(raw: u8) { b(&raw); c(&raw const raw); try!(d); }'],
  ['a.rs', 'const trait A {}\nimpl const A for B {}'],
  ['a.rs', 'fn a() { let B { #[cfg(unix)] c, .. } = d; }'],
  ['a.rb', "A = { :$: => 1, :$' => 2, :$@ => 3 }"],
  ['a.rb', 'if a\n  && b\n  c\nend'],
  ['a.kt', 'fun a() {\n  b.apply { open(c) }\n  in1.skip()\n}'],
  ['a.kt', 'class A\n  @B(1)\n  internal constructor() : C {\n}'],
  ['a.kt', 'class A {\n  var b: Int\n    @C get() = 1\n\n    @C set(value) {\n    }\n}'],
  ['a.kt', 'class A(@all:B val c: Int) {\n  val d: List<Int>\n    field = mutableListOf()\n}'],
  ['a.kt', 'fun a(b: context(C) () -> Unit) {\n}'],
])('%s is read whole: %j', async (file, code) => {
  expect((await indexed({ [file]: `${code}\n` })).warnings).toEqual([]);
});
