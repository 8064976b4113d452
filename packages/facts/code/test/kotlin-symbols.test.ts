import { expectMarks, indexed } from './indexed';

const SHOP = `package shop
class Item(val next: Item? = null) {
  fun price(): Int = 1
}
class Other {
  fun price() = 2
}`;

test('finds a receiver through properties, lambdas, scope functions and smart casts', () =>
  expectMarks({
    'Item.kt': SHOP,
    'Main.kt': `package app
import shop.*
import shop.Item as Good
typealias Items = List<Item>
data class Line(val item: Item, val count: Int)
fun build(block: Item.() -> Unit) {}
fun <T> find(key: Int): T = TODO()
class Main<T>(given: Good, vararg val more: Item) where T : Item {
  val kept = given
  val late by lazy { Item() }
  var held: Item
    get() = kept.also { it.price() } // → Item.price
    set(value) { value.price() } // → Item.price
  fun run(any: Any, items: Items, line: Line, one: T, make: (Int) -> Item, thing: lib.Thing) {
    kept.next?.next!!.price() // → Item.price
    late.price() + one.price() // → Item.price
    this.more[0].price() // → Item.price
    for (item in items) item.price() // → Item.price
    items.filter { true }.map { it.next }.forEach { next -> next.price() } // → Item.price
    items.forEach(Item::price) // → Item.price
    held.apply { price() } // → Item.price
    with(Other()) { this.price() } // → Other.price
    build { this@Main.kept.let { it.price() } } // → Item.price
    val (first, _) = line.copy(count = 2)
    val text = "$late \${first.price()}" // → Item.price
    make(1).price() // → Item.price
    find<Item>(1).price() // → Item.price
    if (any is Item && any.price() > 1L) return // → Item.price
    when (any) {
      is Other -> any.price() // → Other.price
      else -> (any as? Item ?: throw Error()).price() // → Item.price
    }
    val tried = try { kept } catch (e: Exception) { null } finally { }
    tried.price() // → Item.price
    if (any !is Other) return
    any.price() // → Other.price
    thing.price()
    thing.find().price() // → Item.price? Other.price?
  }
}`,
  }));

test('extensions, companions, defaults and trailing lambdas', () =>
  expectMarks({
    'Item.kt': SHOP,
    'Extras.kt': `package shop
fun Item.tag(name: String = "", done: (Item) -> Unit = {}) = price() // → Item.price
fun Other.tag() {}
fun lib.Modifier.tag(size: Int) {}
infix fun <T> T.join(other: T): T = this
val String.item: Item get() = Item()
interface Maker {
  fun make(size: Int = 1): Item
}
class Cart {
  companion object {
    fun empty() = Item()
  }
}
class Box {
  companion object Factory : Maker {
    override fun make(size: Int) = Item()
  }
}
enum class Size(val item: Item) {
  SMALL(Item()) { },
}`,
    'Main.kt': `package shop
import lib.Modifier
fun run(item: Item, maker: Maker, outside: lib.Thing) {
  item.tag { it.price() } // → tag@2 Item.price
  item.tag(name = "a") // → tag@2
  Other().tag() // → tag@3
  Modifier.tag(1) // → tag@4
  outside.tag(size = 1) // → tag@4?
  (item join item).price() // → join Item.price
  "a".item.price() // → Item.price
  Cart.empty().price() // → empty Item.price
  Cart.Companion.empty() // → empty
  Box.make() // → Factory.make
  maker.make() // → Maker.make Factory.make?
  Size.valueOf("a").item.price() // → Item.price
  val empty = 1
  with(Cart) { empty() } // → empty
}`,
  }));

test('Kotlin and Java use each other', () =>
  expectMarks({
    'Bean.java': `package shop;
public class Bean { public java.util.List<Cart> all() { return null; } public int getSize() { return 1; }
  void run(Cart cart) {
    cart.clear(); // → clear
    cart.getTotal(); // → total?
    CartKt.open(); // → open?
  } }`,
    'Cart.kt': `package shop
class Cart(val total: Int) {
  fun clear() {}
}
fun open(bean: Bean = Bean()) {
  bean.all().first().clear() // → clear
  println(bean.size) // → getSize?
}`,
  }));

test('a constructor is used by calls, delegation and subclasses', async () => {
  const { symbols, all } = await indexed({
    'A.kt': `open class A {
  constructor(n: Int)
  constructor() : this(1)
}
class B : A(2)
class C : A {
  constructor() : super(3)
}
val made = object : A(4) {}
val called = listOf(5).map(::A) + A(5)`,
  });
  const target = all.find(({ kind, line }) => kind === 'constructor' && line === 2);
  const exact = symbols.references(target).filter(({ certainty }) => certainty === 'exact');
  expect([...new Set(exact.map(({ line }) => line))]).toEqual([3, 5, 7, 9, 10]);
});

test('a call of an expected function is one of each actual function too', async () => {
  const { symbols, all } = await indexed({
    'common/A.kt': 'package a\nexpect fun now(zone: Int = 0): Int\nval time = now()\n',
    'jvm/A.kt': 'package a\nactual fun now(zone: Int): Int = 1\n',
  });
  const uses = all.filter(({ name }) => name === 'now').map((one) => symbols.references(one));
  expect(uses).toMatchObject([
    [{ line: 3, certainty: 'exact' }],
    [{ line: 3, certainty: 'exact' }],
  ]);
});

test('reads the declarations that the grammar gets wrong', async () => {
  const { all, warnings } = await indexed({
    'A.kt': `class Path
// Only for this module.
internal constructor(val text: String) {
  fun size() = 1
}
@Preview
@Composable
private fun Shown() {
  Theme { Path("a") }
}
`,
  });
  expect(warnings).toEqual([]);
  expect(all.map((one) => `${one.qualified_name}:${one.line}`)).toEqual([
    'Path:1',
    'Path.text:3',
    'Path.size:4',
    'Shown:8',
  ]);
});

test('describes definitions without annotations, bodies or values', async () => {
  const { all } = await indexed({
    'Cart.kt': `package shop
/** Holds items. */
@Keep("a")
class Cart(private val size: Int = 1) {
  val key: String = "secret"
  @Test fun \`adds up\`() = 1
}
internal const val LIMIT = 3
`,
  });
  expect(all[0]).toMatchObject({ documentation: 'Holds items.', exported: true });
  expect(all.slice(1).map((one) => `${one.kind} ${one.qualified_name}: ${one.signature}`)).toEqual([
    'property shop.Cart.size: private val size: Int',
    'property shop.Cart.key: val key: String',
    'test shop.Cart.adds up: fun `adds up`()',
    'constant shop.LIMIT: internal const val LIMIT',
  ]);
});

test('reads names that look like keywords or accessors, and an annotated getter', () =>
  expectMarks({
    'Door.kt': `class Door {
  var final = false
  val width
    @JvmName("width")
    get() = measure() // → Door.measure
  var height = 0
    set(value) = open(value) // → Door.open
  fun measure() = 1
  fun open(by: Int) {}
  fun get(at: Int) {}
  fun set(at: Int, to: Int) {}
  fun use(by: Door) {
    final = true // → Door.final
    open(1) // → Door.open
    by.measure() // → Door.measure
    val one = 1
    get(one) // → Door.get
    var two = 2
    set(one, two) // → Door.set
  }
}`,
  }));

test('finds the members of an expected class that one platform gives as an alias', () =>
  expectMarks({
    'jvm/Sum.kt': 'package zip\nactual typealias Sum = java.util.zip.CRC32',
    'shared/Sum.kt': 'package zip\nexpect class Sum() {\n  fun total(): Long\n}',
    'shared/Use.kt': 'package zip\nfun use() = Sum().total() // → Sum.total',
  }));

test('calls an extension past a property of its name that holds no function', () =>
  expectMarks({
    'Source.kt': `interface Source
interface Channel {
  fun isOpen(): Boolean
}
class Bytes : Channel {
  fun drain() {}
}
fun Source.buffer() = Bytes()
class Cipher : Source {
  val buffer = Bytes()
}
fun read(cipher: Cipher) = cipher.buffer().drain() // → Bytes.drain buffer@8`,
  }));

test('reads guards, context parameters, strings with several dollars, and an infix get', () =>
  expectMarks({
    'Rows.kt': `class Row {
  fun isFull() = true
  fun label() = ""
  infix fun get(at: Int) = at
}
fun insert(fill: () -> Unit) = Row()
context(log: Logger)
fun show(any: Any, rows: List<Row>, row: Row) {
  when (any) {
    is Row if row.isFull() -> 1 // → Row.isFull
    else if row.isFull() -> 2 // → Row.isFull
  }
  val text = $$"\${a.b:} $$\{row.label()}" // → Row.label
  val id = insert { } get 1 // → Row.get
  @OptIn(Internal::class)
  for (one in rows) {
    one.label() // → Row.label
  }
  suspend {
    row.label() // → Row.label
  }
  unseen.label() // → Row.label?
}`,
  }));

test('goes on by position after a rest parameter that is given by name', () =>
  expectMarks({
    'Check.kt': `fun check(vararg names: String, isLoud: Boolean) {}
fun run(names: Array<String>) = check(names = names, true) // → check`,
  }));

test('a named argument of a constructor or of copy sets that property', () =>
  expectMarks({
    'a.kt': `data class Box(val size: Int)
data class Bag(val size: Int)
fun make(size: Int) {}
fun run(box: Box) {
  Bag(size = 1) // → Bag.size
  box.copy(size = 2) // → Box.size
  make(size = 3)
}`,
  }));

test('finds the extensions of a type alias on the type, and on its other aliases', () =>
  expectMarks({
    'Option.kt': `interface Option<T> : Comparable<T>
typealias Nullable<T> = Option<T?>
typealias Raw = Nullable<String>
fun option(): Raw = TODO()`,
    'Types.kt': `fun Raw.int(): Option<Int> = TODO()
fun <T> Nullable<T>.required() {}
fun Raw.choice(all: Map<String, Int>) {}
fun Raw.choice(vararg all: Pair<String, Int>) = choice(all.toMap()) // → choice@3? choice@4?
fun run() = option().int().required() // → int required`,
  }));

test('passes over a nearer function that cannot take the arguments', () =>
  expectMarks({
    'Spec.kt': `class Writer { fun emit(text: String) {} }
fun write(action: Writer.() -> Unit) {}
fun module(name: String) = 1
class Spec {
  val module = module("a") // → module@3
  fun emit(writer: Writer) {}
  fun show() = write {
    emit(this) // → Spec.emit
    emit("a") // → Writer.emit
  }
}`,
  }));

test('gives a lambda its receiver where the overloads that take it agree', () =>
  expectMarks({
    'Module.kt': `class Scope { fun factory() {} }
class Module {
  fun factory() {}
  fun scope(name: Name, build: Scope.() -> Unit) {}
  fun scope(name: Other, build: Scope.() -> Unit) {}
  fun run() = scope(named()) { factory() } // → Scope.factory
}`,
  }));

test('takes a class inside an expected one as one with its actual, and tells namesakes from outside apart', () =>
  expectMarks({
    'common/Buffer.kt': `expect class Buffer {
  class Cursor {
    fun next(): Int
  }
}
fun step(cursor: Buffer.Cursor) = cursor.next() // → next`,
    'jvm/Buffer.kt':
      'actual class Buffer {\n  actual class Cursor {\n    actual fun next() = 1\n  }\n}',
    'Names.kt': `fun of(type: reflect.Wildcard) {}
fun of(type: model.Wildcard) {}
fun name(type: model.Wildcard) = of(type) // → of@1? of@2?`,
  }));

test("never takes an argument for an extension's receiver", () =>
  expectMarks({
    'Pad.kt': `class Text
fun Text.pad() {}
fun Text.pad(width: Int) {}
fun run() = outside { pad(1) } // → pad@2? pad@3?`,
  }));

test('gives an extension of a bounded type parameter only to what is within the bound', () =>
  expectMarks({
    'With.kt': `open class Table
class Query
fun <T : Table> T.with(part: Any, more: Any) = this
fun Query.run() = with(this) { } // → with?
fun Table.run() = with(1, 2) // → with`,
  }));

test('a labelled `super` is that of the outer class', () =>
  expectMarks({
    'Outer.kt': `open class Far { open fun run() {} }
open class Near { open fun run() {} }
class Outer : Far() {
  override fun run() {}
  inner class Inner : Near() {
    fun outer() = super@Outer.run() // → Far.run
    fun own() = super.run() // → Near.run
  }
}`,
  }));

test('an extension of another package counts only where it is imported', () =>
  expectMarks({
    'shop/Cart.kt': 'package shop\nclass Cart',
    'a/A.kt': `package a
import shop.Cart
fun Cart.total() = 1
fun String.slug() = this
fun own(cart: Cart) = cart.total() // → total@3`,
    'b/B.kt': 'package b\nimport shop.Cart\n\nfun Cart.total() = 2',
    'c/Named.kt': `package c
import b.total
fun named(cart: shop.Cart) = cart.total() // → total@4`,
    'c/Opened.kt': `package c
import a.*
fun opened(cart: shop.Cart) = cart.total() // → total@3
fun short(text: String) = text.slug() // → slug`,
    'c/Renamed.kt': `package c
import b.total as sum
fun renamed(cart: shop.Cart) = cart.sum() // → total@4`,
    'c/Outside.kt': `package c
import other.slug
import other.total
fun outside(text: String) = text.slug()
fun vague() = other.make().total()`,
  }));

test('an extension that is imported under another name is found on any receiver', () =>
  expectMarks({
    'shop/Cart.kt': 'package shop\nclass Cart\nfun Cart.total() = 1',
    'app/Use.kt': `package app
import shop.Cart
import shop.total as sum
fun scoped(cart: Cart) = with(cart) { sum() } // → total
fun Cart.own() = sum() // → total
fun vague() = lib.make().sum() // → total?`,
  }));

test("an import from outside may outrank the package's own extension", () =>
  expectMarks({
    'shop/Cart.kt': 'package shop\nclass Cart { fun size() = 0 }\nfun Cart.total() = 1',
    'shop/Use.kt': `package shop
import lib.size
import lib.total
fun stated(cart: Cart) = cart.total() // → total?
fun Cart.own() = total() // → total?
fun member(cart: Cart) = cart.size() // → size`,
  }));

test("takes destructuring for reading a data class's properties", () =>
  expectMarks({
    'Main.kt': `data class User(val name: String, val age: Int)
data class Pet(val age: Int, val name: String)
fun run(user: User, thing: lib.Thing, pair: Pair<Int, Int>) {
  val (name, age) = user // → User.name User.age
  val (_, years) = user // → User.age?
  thing.each { (name, other) -> } // → User.name?
  val (first, second) = pair
}`,
  }));

test('reads a class whose body ends on the line of its last member', () =>
  expectMarks({
    'Main.kt': `class View { val title = "a }" }
class Model { fun go() {} }
class Late {
  val state = 1
  fun hit() {} }
fun run(model: Model, late: Late) {
  model.go() // → Model.go
  show(onClick = late::hit) // → Late.hit
}`,
  }));

test('follows a call through a class that delegates its interface', () =>
  expectMarks({
    'Main.kt': `interface Store { fun load() }
class Disk : Store { override fun load() {} }
class Logged(store: Store) : Store by store
fun run(logged: Logged) {
  logged.load() // → Store.load Disk.load?
}`,
  }));
