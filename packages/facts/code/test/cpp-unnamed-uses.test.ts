import { expectMarks, indexed } from './indexed';

test('an extern declaration leads to the definition in another file', async () => {
  const { symbols } = await indexed({
    'a.c': 'int count = 0;',
    'b.c': 'extern int count;\nint f(void) { return count; }',
    'c.c': 'int g(void) {\n  extern int count;\n  return count;\n}',
    'd.cc': 'extern "C" int count;\nint h() { return count; }',
    'own.c': 'static int count;\nextern int count;\nint i(void) { return count; }',
  });
  const uses = symbols.references(symbols.named('count', 'a.c')[0]);
  expect(uses.map(({ file, line, certainty }) => `${file}:${line} ${certainty}`)).toEqual([
    'b.c:2 exact',
    'c.c:2 exact',
    'c.c:3 exact',
    'd.cc:2 exact',
  ]);
});

test('offsetof and container_of name a field of their type', () =>
  expectMarks({
    'a.c': `struct dev { int node; };
typedef struct bus { int node; } bus;
int at = offsetof(struct dev, node); // → dev.node
void f(void *node) {
  use(offsetof(struct dev, node)); // → dev.node
  use(offsetof(bus, node)); // → bus.node
  use(container_of(node, struct dev, node)); // → dev.node?
  use(list_entry(node, bus, node)); // → bus.node?
}`,
  }));

test('a constructor may be called without its name', async () => {
  const text = `struct Item {
  Item(int size) {}
};
struct Cart {
  Cart() : first(1) {} // constructs
  Cart(int size) : last(nullptr) {}
  Cart(char size);
  Item make() {
    return {1}; // constructs
  }
  Item *none() {
    return {};
  }
  void add(std::map<int, Item> &byId, std::vector<Item *> &pointers) {
    items.emplace_back(1); // constructs
    this->items.emplace_back(1); // constructs
    byId.try_emplace(1, 1); // constructs
    pointers.emplace_back(nullptr);
  }
  Item first, *last;
  std::vector<Item> items;
};
Cart::Cart(char size) : first{1} {} // constructs`;
  const { symbols, all } = await indexed({ 'a.cc': text });
  const uses = symbols.references(all.find(({ line }) => line === 2));
  expect(uses.map(({ line, certainty }) => [line, certainty])).toEqual(
    text
      .split('\n')
      .flatMap((code, at) => (code.endsWith('constructs') ? [[at + 1, 'possible']] : [])),
  );
});

test('assembly and a table of macros may use C', () =>
  expectMarks({
    'a.c': 'void start(void) {}\nvoid add(void) {}',
    'boot.S': '  call start // → start?\n  add %rax, %rbx /* start */',
    'commands.def': 'COMMAND("start", add) // → add?',
  }));

test('an included table can use what is static', () =>
  expectMarks({
    'a.c': `static void open_cart(void) {}
static void (*commands[])(void) = {
#include "commands.inc"
};`,
    'commands.inc': 'open_cart, // → open_cart?',
  }));

test('a function that is named like an offset macro takes values', () =>
  expectMarks({
    'a.c': `int key, table;
int list_entry(int, int);
int find(void) { return list_entry(table, key); } // → key table`,
  }));
