import { expectMarks, indexed } from './indexed';

test('takes a prototype and its body for one function, and keeps statics to their file', () =>
  expectMarks({
    'include/list.h': `#ifdef __cplusplus
extern "C" {
#endif
#define LIMIT 3 /* at most */
#define PUSH(list) \\
  list_push((list)->head, LIMIT) // → list_push LIMIT list_s.head? tree.head?
typedef struct list_s list_t;
struct list_s { list_t *head; union { int size; }; void (*on_push)(int); };
typedef struct tree { int head; } tree;
enum color {
  RED
};
struct timer {
  HANDLE_FIELDS
  TIMER_FIELDS
};
typedef void (WINAPI *routine)(int);
extern int pushes;
API int list_push(list_t *list, int value);
#ifdef __cplusplus
}
#endif`,
    'list.c': `#include "list.h"
int pushes = 0;
static void grow(void);
int list_push(struct list_s *list, int value) { grow(); pushes++; } // → grow@5 pushes
static void grow(void) {}`,
    'main.c': `#include <list.h>
static void grow(void) {}
int main(void) {
  list_t all[2], *new = &all[0];
  tree one = { .head = RED }; // → tree.head RED
  new->head->on_push(new->size); // → list_s.head on_push size
#if defined(LIMIT) // → LIMIT
  list_push(0, 1); // → list_push
#else
  grow(); // → grow@2
#endif
  each(list_push); // → list_push
  FOR_EACH(one, all) { PUSH(new); } // → PUSH
  list_foreach(one, &all[1]) { print("%" PRId64, 1); }
  return DATA(new, struct tree, other);
}`,
  }));

test('resolves members through namespaces, templates and smart pointers', () =>
  expectMarks({
    'shop.hpp': `namespace shop::model {
class Item { public: Item(int cents); virtual int price(int tax = 0) const; };
struct Other { int price(); enum class Size { Big }; };
template <typename T, int N = 1> struct Box { T* operator->(); T& get(); };
using Items = std::vector<Item>;
void open();
}`,
    'shop.cpp': `using namespace shop::model;
Item::Item(int cents) {}
int Item::price(int tax) const { return this->price(); } // → Item.price
void shop::model::open() {}
namespace m = shop::model;
namespace {
void run(Items items, Box<Item> box, std::map<int, Other> table, void* any, lib::Ptr lib) {
  m::open(); // → open
  items[0].price(); // → Item.price
  for (const auto& one : items) one.price(); // → Item.price
  box->price(); // → Item.price
  box.get().price(); // → Item.price
  table.find(1)->second.price(); // → Other.price
  auto owned = std::make_unique<Item>(1);
  (*std::move(owned)).price(); // → Item.price
  static_cast<Other*>(any)->price(Other::Size::Big); // → Other.price Big
  Item made(any, lib), braced{1};
  [&, copy = made](Other other) { return other.price() + copy.price(); }; // → Other.price Item.price
  (any ? new Item(1) : nullptr)->price(); // → Item.price
  try {} catch (const Other& error) { error.price(); } // → Other.price
  lib->price(); // → Item.price? Other.price?
}
template <class T> void generic(T value) { value.price(); } // → Item.price? Other.price?
}`,
  }));

test('chooses an overload only where the arguments decide', () =>
  expectMarks({
    'a.cc': `struct Point {};
void put(int value) {}
void put(const char* text) {}
void put(Point point) {}
void put(int a, int b) {}
struct Base { Base(int size) {} virtual void draw() {} friend void put(Point point); int size; }; // → put@4? put@2? put@3? put@5?
struct Child : Base { Child(int size) : Base(size) {} void draw() override {} };
void run(Base& base, long wide) {
  put(1); // → put@2
  put("a"); // → put@3
  put(Point{}); // → put@4
  put(1, 2); // → put@5
  put(wide); // → put@2? put@3?
  base.draw(); // → Base.draw Child.draw?
}`,
  }));

test('loses no definition to macros', async () => {
  const tree = {
    'lib.h': `#define LIB_BEGIN namespace lib { inline namespace v1 {
LIB_BEGIN
LIB_PRAGMA(push)
/** Holds text. */
template <typename T> class LIB_API buffer {
  template <class U, LIB_ENABLE_IF(sizeof(U) > 1)>
  LIB_CONSTEXPR buffer(U size = {}) LIB_NOEXCEPT : base(size) {}
 public:
  LIB_NODISCARD auto size() const -> int { return 0; }
  operator bool() const;
};
template <> class buffer<int> {};
LIB_API buffer<char> make(const char* name = "secret");
int WINAPI start(HANDLE handle) {
#ifdef A
  if (a) {
#else
  if (make()) { // → make?
#endif
  }
}
LIB_END`,
    'lib_test.cc': `struct Fixture { void prepare(); };
TEST_F(Fixture, Makes) { prepare(); lib::make().size(); } // → prepare make buffer.size
TEST(Buffer, Grows) {}`,
  };
  await expectMarks(tree);
  const { all } = await indexed(tree);
  expect(all.map((one) => [one.kind, one.name, one.exported].join(' '))).toEqual([
    'constant LIB_BEGIN true',
    'class buffer true',
    'constructor buffer false',
    'method size true',
    'method operator bool true',
    'class buffer true',
    'function make true',
    'function start true',
    'struct Fixture true',
    'method prepare true',
    'test Fixture.Makes false',
    'test Buffer.Grows false',
  ]);
  expect(all[1].documentation).toBe('Holds text.');
  expect(all[6].signature).toBe('buffer<char> make(const char* name = …)');
});

test('lists what only a specialization or a macro could explain as possible', () =>
  expectMarks({
    'a.h': `template <class T> struct traits;
template <> struct traits<int> { static int most(); };
namespace detail { int other(); }
int moved();
template <class T> int run() {
  traits<T>::most(); // → most?
  detail::moved(); // → moved?
  std::moved();
}`,
  }));

test('passes over a macro after an operator, and one between a type and a name', () =>
  expectMarks({
    'queue.cpp': `struct Queue {
  void clear() {}
  Queue &operator=(Queue &&other) LIB_NOEXCEPT {
    clear(); // → Queue.clear
    return *this;
  }
};
Queue LIB_INLINE make(int size) { return Queue(); }
void run() { make(1).clear(); } // → make Queue.clear`,
  }));

test('reads a function whose head a macro wraps, and sees past a macro or an alias of one platform', () =>
  expectMarks({
    'close.c': 'void finish(int handle) {}',
    'heap.cpp': `HEAP_EXPORT(static void insert(int node));
UNUSED(static struct Node* lowest(int size)) { return 0; }
struct Buffer { void wipe() {} };
#ifdef STANDARD
using Text = std::string;
#define finish(handle) end(handle)
#else
using Text = Buffer;
#endif
void run(Text text) {
  CHECK(size * lowest(1)); // → lowest
  finish(1); // → finish@1? finish@6
  text.wipe(); // → Buffer.wipe?
}`,
  }));

test("a header's type beats a nearer one that another source file defines for itself", async () => {
  const { symbols } = await indexed({
    'include/order.h': 'class Order { int size; };',
    'db/list_test.cc': 'struct Order { int key; };\nOrder own;',
    'db/table.cc': 'Order shared;',
  });
  const usersOf = (file: string) =>
    symbols
      .references(symbols.named('Order', file)[0])
      .map((use) => `${use.file} ${use.certainty}`);
  expect(usersOf('include/order.h')).toEqual(['db/table.cc exact']);
  expect(usersOf('db/list_test.cc')).toEqual(['db/list_test.cc exact']);
});

test('reads the tests of Catch2, doctest and Boost, with their sections and fixtures', async () => {
  const tree = {
    'cart_test.cpp': `struct Cart { int total(); };
struct Shop { Cart open(); };
TEST_CASE("adds \\"up\\"", "[cart]") {
  Cart cart;
  SECTION("when empty") {
    REQUIRE(cart.total() == 0); // → total
  }
  REQUIRE_THROWS_AS(cart.total(), const char *); // → total
}
TEST_CASE_METHOD(Shop, "opens") { open().total(); } // → open total
BOOST_FIXTURE_TEST_CASE(reopens, Shop) { open(); } // → open
TEST(Shop, open) { Cart().total(); } // → total`,
  };
  await expectMarks(tree);
  const { all } = await indexed(tree);
  expect(all.filter(({ kind }) => kind === 'test').map(({ name }) => name)).toEqual([
    'adds \\"up\\"',
    'opens',
    'reopens.Shop',
    'Shop.open',
  ]);
});

test('parses around the macros that declare, annotate, or open a block', async () => {
  const tree = {
    'cart.cc': `class API ALIGNED(64) Cart {
 public:
  int total();
  MOCK_METHOD(void, add, (Item *, int), (override));
  LIST_ENTRY(Cart) link;
  Cart *const next GUARDED_BY(lock);
  int sizes[2] GUARDED_BY(lock);
};
ABSL_FLAG(bool, verbose, false, "says more");
BENCHMARK(run)->Arg(1)->Apply([](Run *one) { return 1; });
PUBLIC_API(Cart *) make(int size);
fast Cart *copy(Cart *cart) {
  TRY { cart->next->total(); } // → total
  CATCH_ALL(...) { make(1)->total(); } // → make total
  if IS_CONSTEXPR (LIMIT == 1) return cast(Cart *, cart);
  BOOST_FOREACH (const Cart &one, carts) { cart->total(); } // → total
  check(std::is_same<Cart, void>::value, va_arg(rest, const char *));
  Cart **all = new Cart*[2];
  return (cart->*step)();
}`,
  };
  await expectMarks(tree);
  const { all } = await indexed(tree);
  expect(all.map(({ name }) => name).join(' ')).toBe('Cart total link next sizes make copy');
});

test("a file's own function overloads those that it shares", () =>
  expectMarks({
    'text.h': 'namespace shop { int width(int a, int b); }',
    'text.cc': `namespace { int open(int a); }
struct File { int open(int a) { return ::open(a); } }; // → open@1
namespace shop {
static int width(int a) { return width(a, 0); } // → width@5
int width(int a, int b) { return width(a); } // → width@4
}`,
  }));

test('follows iterators, arrays behind a pointer, and the name of a base class', () =>
  expectMarks({
    'cart.cc': `namespace detail { struct Text { char operator[](int at); int size(); }; }
struct Other { int size(); };
struct Cart : detail::Text {
  int sum(const Text *all, std::vector<Text *> &some) {
    for (std::vector<Text *>::iterator one = some.begin();;) (*one)->size(); // → Text.size
    return all[1].size(); // → Text.size
  }
};`,
  }));

test("lists a call that may be of a specialization, a friend, or a function beside its argument's type", () =>
  expectMarks({
    'cart.h': `namespace shop {
struct Cart { friend int compare(Cart a, Cart b) { return 0; } };
int weigh(Cart cart);
}
int compare(int a);
template <class T> struct Codec { static int decode(T value); };
template <> struct Codec<bool> { static int decode(bool value, int base = 2); };
inline int run(shop::Cart cart) {
  weigh(cart); // → weigh?
  Codec<bool>::decode(true); // → decode@7
  return compare(cart, cart); // → compare@2? compare@5
}`,
  }));

test("a C function's bodies for each platform are one, and a program means its own", () =>
  expectMarks({
    'lock.h': 'int lock(lock_t *one);',
    'lock.c': `#ifdef _WIN32
int lock(HANDLE *one) { return 0; }
#endif
int run(void) { return lock(0); } // → lock@2`,
    'tools/a.c': 'void usage(int code) {}\nint main(void) { usage(1); } // → usage@1',
    'tools/b.c': '\nvoid usage(char *text) {}\nint main(void) { usage(0); } // → usage@2',
  }));

test("reads a type in capitals before `const`, a unit, and a loop's macro with no braces", () =>
  expectMarks({
    'a.c': `int size(void);
void run(void) {
  U32 const limit = size() + 64 KB; // → size
  list_foreach(all, one)
    size(); // → size
  open(HOME_DIR FILE_NAME, va_arg(rest, size_t), size()); // → size
}`,
  }));

test("sees what a header's `using` brings, and a file's own class in another block", () =>
  expectMarks({
    'tracker.h': `namespace shop {
namespace detail { struct Tracker { void start(); }; struct Timer { void stop(); }; }
using detail::Tracker;
using namespace detail;
}`,
    'run.cc': `namespace shop { namespace { struct Own { static void make(); }; } }
namespace shop {
void run(Tracker &tracker, Timer &timer) {
  tracker.start(); // → start
  timer.stop(); // → stop?
  Own::make(); // → make
}
}`,
  }));

test("a template's arguments select its specialization", () =>
  expectMarks({
    'codec.h': `struct Cart {};
struct Box {};
template <class T> struct Codec { static int size() { return 0; } };
template <> struct Codec<Cart> { static int size() { return 1; } };
template <class T> struct Held { int get() { return 0; } };
template <class T> struct Held<T *> { int get() { return 1; } };
template <int N> struct Step { static int next() { return 0; } };
template <> struct Step<0> { static int next(); };
int Step<0>::next() { return 1; }`,
    'use.cpp': `template <class T> void run(Codec<Cart> codec, Held<Cart *> held) {
  Codec< Cart >::size(); // → size@4
  codec.size(); // → size@4
  Codec<Box>::size(); // → size@3 size@4?
  Codec<T>::size(); // → size@3? size@4?
  held.get(); // → get@5? get@6?
  Step<0>::next(); // → next@9
  Step<1 - 1>::next(); // → next@7? next@9?
}`,
  }));

test('the same spelling selects a specialization only if its names mean the same', () =>
  expectMarks({
    'a.cpp': `template <int N> struct Step { static void next() {} };
constexpr int M = 1;
template <> struct Step<M> { static void next() {} };
template <class T> struct Held { static void get() {} };
template <class T> struct Held<T *> { static void get() {} void own(); };
template <> struct Held<int *> { static void get() {} };
template <class T> void Held<T *>::own() {
  get(); // → get@5
}
template <class T> void any() { Held<T *>::get(); } // → get@4? get@5? get@6?
void same() { Step<M>::next(); } // → next@3
void local() { constexpr int M = 2; Step<M>::next(); } // → next@1? next@3?
namespace inner {
constexpr int M = 3;
void hidden() { Step<M>::next(); } // → next@1? next@3?
}`,
  }));
