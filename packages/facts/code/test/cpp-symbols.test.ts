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
