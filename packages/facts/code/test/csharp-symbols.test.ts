import { expectMarks, indexed } from './indexed';

const SHOP = `namespace Shop.Stock;
public class Item { public int Price() => 1; public Item Next { get; set; } public Item this[int at] => this; }
class Other { public int Price() => 2; }`;

test('finds a receiver through properties, generics, await, LINQ and patterns', () =>
  expectMarks({
    'Item.cs': SHOP,
    'Main.cs': `using Shop.Stock;
using Items = System.Collections.Generic.List<Shop.Stock.Item>;
namespace App {
  record Line(Item Item, int Count);
  delegate Item Maker(Item seed);
  class Box<T> where T : Item { protected T Get() => default; int Sum(T one) => one.Price(); } // → Item.Price
  class Main(Item given, params Item[] more) : Box<Item> {
    Items items = []; Dictionary<string, Item[]> table = new(); Maker make; event Action<Item> Sold;
    Item Kept { get => given; set { value.Price(); } } // → Item.Price
    async Task<Item> Load() => given;
    async Task Run(object any, Lib.Thing thing, Line line, (Item a, int b) pair, dynamic loose) {
      given?.Next!.Price(); // → Item.Price
      this.Kept[0].Price(); // → Item.Price
      base.Get().Price(); // → Item.Price
      more?[0].Price(); // → Item.Price
      table["a"][1..][0].Price(); // → Item.Price
      (await Load().ConfigureAwait(false)).Price(); // → Item.Price
      foreach (var item in items) item.Price(); // → Item.Price
      items.Where(x => x != null).Select(x => new { Inner = x, x.Next }).First().Next.Price(); // → Item.Price
      var found = from one in items join two in more on one equals two into all let next = one.Next select next into last select last;
      found.First().Price(); // → Item.Price
      if (table.TryGetValue("a", out var row)) row[0].Price(); // → Item.Price
      if (any is Line { Item.Next: var inner, Count: > 1 and not 3 } whole) inner.Price(); // → Item.Price
      if (more is [var head, ..] || any is List<Item> || pair is (var _, 1)) head.Price(); // → Item.Price
      switch (any) { case Other other: other.Price(); break; } // → Other.Price
      (any switch { Item one => one, _ => throw new Exception() }).Price(); // → Item.Price
      var (first, _) = pair; (var second, int n) = (first, 1); second.Price(); // → Item.Price
      (any as Item ?? (Item)any).Price(); // → Item.Price
      (n++ > 1 ? new[] { given }[0] : default(Item)).Price(); // → Item.Price
      make(given).Price(); // → Item.Price
      Sold += sold => sold.Price(); // → Item.Price
      (line with { Count = 2 }).Item.Price(); // → Item.Price
      Func<int> price = given.Price; // → Item.Price
      var text = $"{Local().Price():x}" + nameof(Kept) + typeof(Item); // → Item.Price
      Item Local() { try { return new(); } catch (Exception e) { end: return new Item[] { }[0]; } }
      thing.Price();
      thing.Find().Price(); // → Item.Price? Other.Price?
      loose.Price(); // → Item.Price? Other.Price?
    }
  }
}`,
  }));

test('chooses among overloads by types, defaults, names and type arguments', () =>
  expectMarks({
    'Log.cs': `class Log {
  void Put(int value) {}
  void Put(double value) {}
  void Put(string value, bool flush = false) {}
  void Put(Log log, params int[] rest) {}
  void Put() {}
  void Put<T>() {}
  void Run(Lib.Thing thing) {
    Put(0x1F); // → Put@2
    Put(1L + 2.5f); // → Put@3
    Put("a"); // → Put@4
    Put(flush: true, value: "a"); // → Put@4
    Put(new Log(), 1, 2); // → Put@5
    Put(); // → Put@6
    Put<int>(); // → Put@7
    Put(thing.Find()); // → Put@2? Put@3? Put@4? Put@5?
  }
}`,
  }));

test('an extension method is used as a member and as a static method', () =>
  expectMarks({
    'Item.cs': SHOP,
    'Extras.cs': `namespace Shop.Stock;
static class Extras {
  public static Item Tag(this Item item, string name) => item;
  public static Item Tag(this Lib.IHost host) => null;
  public static T Tap<T>(this T self, Action<T> act) => self;
  public static T Pick<T>(this IEnumerable<T> all) => default;
  private static void Hide(this Item item) { item.Hide(); } // → Hide
}`,
    'Main.cs': `using Shop.Stock;
class Main { void Run(Item item, Lib.IHost host, Lib.App app, List<Item> items) {
  item.Tag("a").Price(); // → Tag@3 Item.Price
  Extras.Tag(item, "a"); // → Tag@3
  host.Tag(); // → Tag@4
  app.Tag(); // → Tag@4?
  app.Find().Tag("a"); // → Tag@3? Tag@4?
  item.Tap(one => one.Price()); // → Tap Item.Price
  items.Pick().Price(); // → Pick Item.Price
  app.Find().Hide();
} }`,
  }));

test('follows namespaces, usings of every form, partial classes and generic arity', () =>
  expectMarks({
    'Usings.cs': 'global using Shop.Tools; global using static Shop.Tools.Maths;',
    'Tools.cs': `namespace Shop.Tools;
static class Maths { public static int Twice(int n) => n; }
partial class Cart { void Fill() {} }
class Result { public static void Make() {} }
class Result<T> { public static void Make() {} }`,
    'Cart.cs': `namespace Shop { namespace Tools { partial class Cart { void Run() { Fill(); } } } } // → Fill`,
    'Far.cs': 'namespace Far; class Remote { public static void Ping() {} }',
    'Main.cs': `using M = Shop.Tools.Maths;
#if DEBUG
namespace App;
#endif
class Main { void Run() {
  Twice(1); // → Twice
  M.Twice(1); // → Twice
  global::Shop.Tools.Maths.Twice(1); // → Twice
  Result.Make(); // → Make@4
  Result<int>.Make(); // → Make@5
  Remote.Ping(); // → Ping?
} }`,
  }));

test('attributes, initializers and interfaces are uses', () =>
  expectMarks({
    'All.cs': `class SlowAttribute : System.Attribute { public int Limit { get; set; } }
class Fast : System.Attribute {}
interface IShape { int Area { get; } void Draw(); }
class Square : IShape { public int Area { get; init; }
  void IShape.Draw() {} }
[Slow(Limit = 2)] // → SlowAttribute Limit
[Fast] // → Fast
class Main { void Run(IShape shape) {
  _ = shape.Area; // → IShape.Area Square.Area?
  shape.Draw(); // → IShape.Draw Square.Draw?
  var all = new List<Square> { new() { Area = 1 } }; // → Square.Area
} }`,
  }));

test('a constructor is used by new, this and base', async () => {
  const { symbols, all } = await indexed({
    'A.cs': `class A { public A(int n) {}
  A() : this(1) {} }
class B : A { B() : base(2) {} }
class C(int n) : A(n) { A made = new(3); }`,
  });
  const target = all.find(({ kind, line }) => kind === 'constructor' && line === 1);
  const found = symbols.references(target).map(({ line, certainty }) => `${line} ${certainty}`);
  expect([...new Set(found)]).toEqual(['2 exact', '3 exact', '4 exact']);
});

test('describes definitions without attributes, bodies or values', async () => {
  const { all } = await indexed({
    'Cart.cs': `namespace Shop;
/// <summary>
/// Holds each <see cref="Item"/>.
/// </summary>
[Serializable]
public class Cart {
  const string Key = "secret";
  public int Size => 1;
  enum State { Open = 1 }
  public static Cart operator +(Cart a, Cart b) => a;
  ~Cart() {}
  [Fact] public void Adds() { }
}`,
  });
  expect(all[0]).toMatchObject({ documentation: 'Holds each Item.', exported: true });
  expect(all.map((one) => `${one.kind} ${one.qualified_name}: ${one.signature}`)).toEqual([
    'class Shop.Cart: public class Cart',
    'constant Shop.Cart.Key: const string Key',
    'property Shop.Cart.Size: public int Size',
    'enum Shop.Cart.State: enum State',
    'constant Shop.Cart.State.Open: Open',
    'method Shop.Cart.operator +: public static Cart operator +(Cart a, Cart b)',
    'method Shop.Cart.~Cart: ~Cart()',
    'test Shop.Cart.Adds: public void Adds()',
  ]);
});

test('reads an #if wherever it stands, and gives the uses in an arm that cannot be kept as possible', () =>
  expectMarks({
    'Dates.cs': `class Dates {
  bool Fits(int day) => true;
#if NEW
  void Run(int day, bool fast) {
#else
  void Run(int day) {
#endif
    if (day == 0) { }
#if NEW
    else if (Fits(day) is { } fit) { } // → Dates.Fits
#endif
    var ok =
#if NEW
      Fits(1) // → Dates.Fits
#elif OLD
#if OLDER
      Fits(2) // → Dates.Fits?
#endif
#endif
      ;
#if NEW
    Fits(3); // → Dates.Fits
#else
    Fits(4); // → Dates.Fits
#endif
  }
}`
      .replaceAll('\n', '\r\n')
      .replace(/( \/\/ →.*)\r/g, '$1'),
  }));

test('finds a private extension method in the other parts of its class, and nowhere else', () =>
  expectMarks({
    'Text.cs': 'static partial class Text { private static string Tidy(this string s) => s; }',
    'Text.Rows.cs': `static partial class Text {
  class Row { string Of(string s) => s.Tidy(); } // → Text.Tidy
}`,
    'Other.cs': 'class Other { string Of(string s) => s.Tidy(); }',
  }));

test("finds what a using inside a namespace opens, and may mean what a project's settings open", () =>
  expectMarks({
    'Text.cs': `namespace Shop.Tools;
public static class Text { public static void Trim() {} }
public static class Sums { public static void Total() {} }
public class Cart { public void Total() {} }`,
    'Main.cs': `namespace Shop.Orders;
using static Tools.Text;
class Main { void Run() {
  Trim(); // → Text.Trim
  Total(); // → Sums.Total?
} }`,
  }));

test('takes the last operand for the receiver of ?.', () =>
  expectMarks({
    'Show.cs': `class Show { public string Title() => ""; public bool IsOver() => true; public Task<int> Load() => null; }
class Main {
  string Of(string name, Show show) => name ?? show?.Title(); // → Show.Title
  bool Both(bool flag, Show show) => flag && !show?.IsOver() == true; // → Show.IsOver
  string Joined(Show show) => "a" + (string)show?.Title(); // → Show.Title
  async Task Wait(Show show) { await show?.Load(); } // → Show.Load
  string Either(bool flag, Show show) => flag ? "" : show?.Title(); // → Show.Title
  string Short(Show show) =>
#if NEW
    show.Title(); // → Show.Title
#else
    show.Title(); // → Show.Title?
#endif
}`,
  }));

test('calls no overload exact that differs from a rival only inside a type', () =>
  expectMarks({
    'Maps.cs': `class Maps {
  void Add(IEnumerable<string> names) {}
  void Add(IEnumerable<Maps> others) {}
  void Put(int count) {}
  void Put(int? count) {}
  void Run(Func<Task> work) {}
  void Run<T>(Func<Task<T>> work) {}
  void Use(IEnumerable<string> names, int count) {
    Add(names); // → Add@2
    Put(count); // → Put@4? Put@5?
    Run(() => Lib.Load()); // → Run@6? Run@7?
  }
}`,
  }));

test("gives a lambda's parameter the type of each overload that may take it", () =>
  expectMarks({
    'Pipes.cs': `class Plain { public void Retry() {} }
class Typed<T> { public void Retry() {} }
class Pipes {
  void Add<T>(Action<Typed<T>> configure) {}
  void Add(Action<Plain> configure) {}
  void Use() => Add(one => one.Retry()); // → Plain.Retry? Typed.Retry?
}`,
  }));

test("weighs an extension against LINQ's, one of any type, and a member further up", () =>
  expectMarks({
    'Lists.cs': `static class Lists {
  public static T FirstOrDefault<T>(this IReadOnlyList<T> all) => all[0];
  public static void Fill(this Shelf shelf, string name) {}
  public static void Fill<T>(this T any, int count) {}
  public static void Clear(this Shelf shelf) {}
  public static T Width<T>(this T any, int width) => any;
}
class Store { public void Clear() {} }
class Shelf : Store {
  public int Width { get; }
  void Use(IReadOnlyList<Shelf> all, Shelf shelf) {
    all.FirstOrDefault(); // → Lists.FirstOrDefault?
    shelf.Fill(1); // → Fill@4
    shelf.Width(2); // → Lists.Width
    shelf.Clear(); // → Store.Clear
    Type type = null; Type[] types = [type];
  }
}`,
  }));

test('gives a lambda to no interface, a call to no private overload, and params only a sure array', () =>
  expectMarks({
    'Log.cs': `public interface ISink { void Emit(int line); }
public class Log {
  public void To(ISink sink) {}
  public void To(Action<int> emit) {}
  public void Load(IEnumerable<int> all) {}
  void Load(IReadOnlyList<int> all) {}
  public void Write<T>(T value) {}
  public void Write(params object[] values) {}
  public void Flush(int level,
#if NEW
    Span<int> values,
#else
    int[] values,
#endif
    bool isLast) {}
}`,
    'Main.cs': `class Main { void Run(Log log, List<int> list, int[] numbers) {
  log.To(line => {}); // → To@4
  log.Load(list); // → Load@5
  log.Write(numbers); // → Write@7? Write@8?
  log.Write([1]); // → Write@7? Write@8?
  log.Flush(1, numbers, true); // → Log.Flush
} }`,
  }));

test('reads the members of an extension block', () =>
  expectMarks({
    'Carts.cs': `public class Cart { public int Size() => 1; }
public static class Carts {
  extension(Cart cart) {
    public Cart Fill(int count) { cart.Size(); return cart; } // → Cart.Size
    public bool IsBare => Fill(cart, 0) == null; // → Carts.Fill
  }
  extension<T>(List<T> all) where T : new()
  {
    public T Pick() => all[0];
  }
  extension(Cart) {
    public static Cart Make() => new Cart();
  }
}`,
    'Main.cs': `class Main { void Run(Cart cart, List<Cart> carts) {
  cart.Fill(1).Size(); // → Carts.Fill Cart.Size
  var bare = cart.IsBare; // → Carts.IsBare
  carts.Pick().Size(); // → Carts.Pick Cart.Size
  Cart.Make(); // → Carts.Make
} }`,
  }));

test('a signature has no directive', async () => {
  const { all } = await indexed({ 'A.cs': 'class A : B\n#pragma warning restore CA1010\n{\n}\n' });
  expect(all).toMatchObject([{ signature: 'class A : B' }]);
});

test('tells a property from the type whose name it has, by the member after it', () =>
  expectMarks({
    'Types.cs': `enum Status { Active }
class Money {
  public static int Zero() => 0;
  public int Cents;
  public static int Add(int a, int b) => 0;
  public int Add(int a) => 0;
}`,
    'Order.cs': `class Order {
  Status // → Status@1
    Status { get; set; }
  Money // → Money@2
    Money { get; set; }
  System.Drawing.Color Color { get; set; }
  void Run() {
    _ = Status.Active; // → Status@1 Active
    Status.ToString(); // → Order.Status
    Money.Zero(); // → Money@2 Zero
    _ = Money.Cents; // → Order.Money
    Money.Add(1, 2); // → Money@2
    Money.Add(1); // → Order.Money
    _ = this.Money; // → Order.Money
    _ = Color; // → Order.Color
  }
}`,
  }));

test('is unsure of a property that has the name of a type from outside', () =>
  expectMarks({
    'Pen.cs': `using System.Drawing;
class Pen {
  Color Color { get; set; }
  object Red() => Color.Red; // → Pen.Color?
}`,
  }));

test('takes what the MVVM Toolkit writes for the field or the method behind it', () =>
  expectMarks({
    'Model.cs': `class User { public void Greet() {} }
partial class Model {
  [ObservableProperty] private User _owner;
  [RelayCommand] private Task OnSaveAsync() => null;
  void Run() {
    Owner.Greet(); // → _owner Greet
    SaveCommand.Execute(null); // → OnSaveAsync
  }
}`,
    'View.xaml': '<Button Command="{Binding SaveCommand}" /> <!-- → OnSaveAsync? -->',
  }));

test('lists an action and a navigation that a string names', () =>
  expectMarks({
    'A.cs': `class Shop {
  public int Lines { get; set; }
  public void Edit() {}
  void Run() {
    RedirectToAction("Edit"); // → Shop.Edit?
    carts.Include("Orders.Lines"); // → Shop.Lines?
    Log("Edit");
  }
}`,
  }));
