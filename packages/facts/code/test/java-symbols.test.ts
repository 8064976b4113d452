import { expectMarks, indexed } from './indexed';

test('finds a receiver through fields, locals, returns, generics and lambdas', () =>
  expectMarks({
    'shop/Item.java': `package shop;
public class Item { public int price() { return 1; } public Item self() { return this; } }
class Other { int price() { return 2; } }`,
    'app/Main.java': `package app;
import java.util.*;
import shop.Item;
class Box<T> { T get() { return null; } }
class Main extends Box<Item> {
  Item field; List<Item> items; Map<String, Item[]> table;
  <T> T same(T value) { return value; }
  void run(Object any, org.lib.Thing thing) {
    field.price(); // → Item.price
    this.field.self().self().price(); // → Item.price
    get().price(); // → Item.price
    same(field).price(); // → Item.price
    table.get("a")[0].price(); // → Item.price
    for (var item : items) item.price(); // → Item.price
    items.stream().map(one -> one.self()).forEach(one -> one.price()); // → Item.price
    items.forEach(Item::price); // → Item.price
    ((Item) any).price(); // → Item.price
    if (any instanceof Item found) found.price(); // → Item.price
    try (var made = new Item()) { made.price(); } // → Item.price
    (any == null ? field : null).price(); // → Item.price
    thing.price();
    thing.find().price(); // → Item.price? Other.price?
    thing.find().price(1);
    { org.lib.Thing field = thing; field.price(); }
  }
}`,
  }));

test('chooses among overloads as the compiler does, and says when it cannot', () =>
  expectMarks({
    'Log.java': `class Log {
  void put(int value) {}
  void put(long value) {}
  void put(String value) {}
  void put(Object value) {}
  void put(String first, Object... rest) {}
  void put(char[] value) {}
  void run(Integer boxed, short small, Log log, org.lib.Thing thing) {
    put(1); // → put@2
    put(small); // → put@2
    put(1 + 2L); // → put@3
    put("a" + small); // → put@4
    put(boxed); // → put@5
    put(log); // → put@5
    put(thing); // → put@5
    put("a", 1, 2); // → put@6
    put("a".toCharArray()); // → put@7
    put(thing.find()); // → put@2? put@3? put@4? put@5? put@7?
  }
}`,
  }));

test('a private overload loses elsewhere, and an array fills a rest parameter', () =>
  expectMarks({
    'A.java': `class A {
  static void put(Object value) {}
  private static void put(String value) {}
}`,
    'B.java': `class B { int size() { return 0; } void run(B[] all) {
  A.put("a"); // → put@2
  java.util.Arrays.asList(all).get(0).size(); // → B.size
} }`,
  }));

test('a call through a supertype is possible for each subtype that overrides it', () =>
  expectMarks({
    'Shapes.java': `interface Shape { double area(); }
class Square implements Shape { public double area() { return 1; } }
class Cube extends Square { public double area() { return super.area(); } } // → Square.area
class Disc implements Shape { public double area() { return 2; } }
class Job implements Runnable { public void run() {} }
class Main {
  void all(Shape shape, Square square, Runnable task) {
    shape.area(); // → Shape.area Square.area? Cube.area? Disc.area?
    square.area(); // → Square.area Cube.area?
    task.run(); // → Job.run?
  }
}`,
  }));

test('a method can implement an interface that only a subtype names', () =>
  expectMarks({
    'A.java': `interface Named { String name(); }
class Base { public String name() { return ""; } }
class User extends Base implements Named {}
class Other { public String name() { return ""; } }
class Main { void run(Named one) { one.name(); } } // → Named.name Base.name?`,
  }));

test('follows static imports, nested types, records, enums and constructors', () =>
  expectMarks({
    'a/Tools.java': `package a;
public class Tools {
  public static int twice(int n) { return n; }
  public static final int LIMIT = 1;
  public enum Color { RED(1), BLUE(2); Color(int n) {} int code() { return 0; } }
  public record Pair(Color left, int size) { Pair { } }
}`,
    'b/Use.java': `package b;
import static a.Tools.twice;
import static a.Tools.*;
class Base {
  Base(int n) {}
  Base(String s) { this(1); } // → b.Base Base.Base@5
}
class Use extends Base { // → b.Base
  Use(Pair pair) {
    super("a"); // → b.Base Base.Base@6
    twice(LIMIT); // → twice LIMIT
    a.Tools.twice(1); // → twice
    pair.left().code(); // → code
    Color.values()[0].code(); // → code
    switch (pair.left()) { case RED -> {} default -> {} } // → RED
    new Runnable() { public void run() { twice(2); } }; // → twice
  }
}`,
  }));

test('describes each definition, and what it extends', async () => {
  const { symbols, all } = await indexed({
    'A.java': `package p;
/** Adds things.
 * More. */
@Deprecated
public abstract class A<T> extends org.lib.Base implements Comparable<T> {
  private static final String KEY = "hunter2", OTHER = "x";
  @Test void adds() {}
  abstract int size(
      int a, // why
      int b);
}
class B extends A<B> { int size(int a, int b) { return 0; } }`,
  });
  expect(
    all.slice(0, 5).map((one) => [one.kind, one.qualified_name, one.line, one.signature]),
  ).toEqual([
    ['class', 'p.A', 5, 'public abstract class A<T> extends org.lib.Base implements Comparable<T>'],
    ['constant', 'p.A.KEY', 6, 'private static final String KEY'],
    ['constant', 'p.A.OTHER', 6, 'private static final String OTHER'],
    ['test', 'p.A.adds', 7, 'void adds()'],
    ['method', 'p.A.size', 8, 'abstract int size(int a, int b)'],
  ]);
  expect(all[0]).toMatchObject({
    documentation: 'Adds things.',
    first_line: 4,
    last_line: 11,
    exported: true,
  });
  expect(symbols.relations(all[0])).toMatchObject({
    above: ['org.lib.Base', 'java.lang.Comparable'],
    below: [{ name: 'B' }],
  });
  expect(symbols.relations(all[4]).below).toMatchObject([{ qualified_name: 'p.B.size' }]);
});

test('counts arguments by what a method overrides too, which may take any number', () =>
  expectMarks({
    'Sink.java': `class Sink { void take(String... all) {} }
class Drain extends Sink { void take(String[] all) {} }
class Main {
  void run(Sink sink) {
    sink.take("a", "b"); // → Sink.take Drain.take?
  }
}`,
  }));

test('takes a field that a class from outside may give for one of any type', () =>
  expectMarks({
    'Orders.java': `import lib.Service;
interface Store { void purge(); }
class Orders extends Service<Store> {
  void run() { store.purge(); } // → Store.purge?
}
class Plain {
  void run() { com.lib.Cache.purge(); }
}`,
  }));

test("a class's whole name in a string is a possible use", () =>
  expectMarks({
    'Cart.java': 'package shop.model; public class Cart { static class Line {} }',
    'App.java': `class App {
  String cart = "shop.model.Cart"; // → Cart?
  String line = "shop.model.Cart$Line"; // → Line?
  String prose = "the shop.model.Cart";
}`,
    'app.kt': 'val cart = "shop.model.Cart" // → Cart?',
  }));

describe('Lombok', () => {
  const MODEL = {
    'User.java': `import lombok.*;
@Data @Builder
public class User {
  private String name;
  private boolean isActive;
  @With private Address home;
  @Getter(AccessLevel.NONE) private int age;
  private int rank;
  public int getRank() { return 1; }
}`,
    'Address.java': 'class Address { String label() { return ""; } }',
    'Other.java': 'class Other { String label() { return ""; } int getAge() { return 1; } }',
  };

  test('a use of a method that it writes is a use of the field', () =>
    expectMarks({
      ...MODEL,
      'App.java': `class App { void run(User user) {
  user.getName(); // → User.name
  user.setName("a"); // → User.name
  user.isActive(); // → User.isActive
  user.setActive(true); // → User.isActive
  user.getHome().label(); // → User.home Address.label
  user.withHome(null).setAge(1); // → User.home User.age
  user.getAge();
  user.getRank(); // → User.getRank
  user.setRank(1); // → User.rank
  User.builder().name("a").build().getHome(); // → User.name User.home
  java.util.List.of(user).stream().map(User::getName); // → User.name
} }`,
    }));

  test("a getter's name and a call of it lead to the field", async () => {
    const app = 'class App { void run(User user) { user.getName(); } }';
    const { symbols } = await indexed({ ...MODEL, 'App.java': app });
    const field = { qualified_name: 'User.name', line: 4 };
    expect(symbols.named('User.getName')).toMatchObject([field]);
    expect(symbols.callees(symbols.named('run')[0])).toMatchObject([{ callee: field }]);
  });
});

test('importing a member uses its class', async () => {
  const { symbols } = await indexed({
    'Cart.java': 'package shop; public class Cart { public static int LIMIT; }',
    'App.java': 'import static shop.Cart.LIMIT;',
    'app.kt': 'import shop.Cart.LIMIT',
  });
  expect(symbols.references(symbols.named('Cart')[0])).toMatchObject([
    { file: 'App.java', kind: 'import', certainty: 'exact' },
    { file: 'app.kt', kind: 'import', certainty: 'exact' },
  ]);
});

test('an import from a class is no use of the method that has its name', async () => {
  const { symbols } = await indexed({
    'p/Api.java': `package p;
public class Api { static void Match() {} static class Match { static void of() {} } }`,
    'App.java': 'import static p.Api.Match.of;\nimport static p.Api.Match.*;',
  });
  const lines = symbols
    .named('Match')
    .map((one) => [one.kind, symbols.references(one).map(({ line }) => line)]);
  expect(Object.fromEntries(lines)).toEqual({ method: [], class: [1, 2] });
});

test('a qualified `super` skips the class that it names, and not the interface', () =>
  expectMarks({
    'Outer.java': `class Far { void run() {} }
interface Stops { default void stop() {} }
class Outer extends Far {
  void run() {}
  class Inner implements Stops { // → Stops
    void outer() { Outer.super.run(); } // → Outer Far.run
    void own() { Stops.super.stop(); } // → Stops Stops.stop
  }
}`,
  }));
