import { makeFolder } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';

async function centralIn(files: Record<string, string>) {
  const repository = openRepository(makeFolder(files), { cache: false, home: makeFolder() });
  const { markdown } = await ANSWERS.brief.ask(repository, {});
  return /main signatures\n\n([^]*?)\n\n/.exec(markdown)?.[1].split('\n');
}

test('gives what the code uses most, and nothing for what tests use', async () => {
  const user = 'from shop.cart import Cart\nCart().total()\n';
  const tester = 'from shop.fake import fake\nfrom tests.helpers import helper\n';
  expect(
    await centralIn({
      'shop/__init__.py': '',
      'shop/cart.py': [
        'from typing import TypeVar',
        'T = TypeVar("T")',
        'class Cart:',
        '    def clear(self) -> None: ...',
        '    def total(self) -> int: ...',
        '    def _sum(self): ...',
        'def unused(): ...\n',
      ].join('\n'),
      'shop/fake.py': 'def fake(): ...\n',
      'shop/pay.py': user,
      'shop/ship.py': user,
      'tests/helpers.py': 'def helper(): ...\n',
      'tests/test_a.py': tester,
      'tests/test_b.py': tester,
    }),
  ).toEqual([
    '- `shop/cart.py`',
    '  - `class Cart`',
    '    - `def total(self) -> int`',
    '    - `def clear(self) -> None`',
  ]);
});

test('leaves out a type that would only repeat the name of its file', async () => {
  expect(
    await centralIn({
      'a/Empty.java': 'package a; public class Empty {}',
      'a/Cart.java': 'package a; public class Cart { public int total() { return 1; } }',
      'b/Pay.java': 'package b; import a.Cart; import a.Empty; class Pay { Cart c; Empty e; }',
    }),
  ).toEqual(['- `a/Cart.java`', '  - `class Cart`', '    - `int total()`']);
});

test('finds the centre of a Go package, whose files do not import each other', async () => {
  const central = await centralIn({
    'go.mod': 'module example.com/tea\n',
    'a.go': 'package tea\nfunc Pour(p Pot) {}\n',
    'pot.go': 'package tea\ntype Pot struct{}\nfunc (p Pot) Fill() {}\n',
  });
  expect(central?.slice(0, 3)).toEqual([
    '- `pot.go`',
    expect.stringContaining('type Pot struct'),
    expect.stringContaining('Fill()'),
  ]);
});

test('reads a language that the code map does not', async () => {
  expect(
    await centralIn({
      'Cart.cs': 'namespace Shop; public class Cart { public int Total() => 1; }',
      'Pay.cs': 'namespace Shop; class Pay { Cart cart; }',
    }),
  ).toEqual(['- `Cart.cs`', '  - `class Cart`', '    - `int Total()`']);
});

test('still gives signatures where there are too many files to search for names', async () => {
  const others = Array.from({ length: 1500 }, (_, at) => [`shop/m${at}.py`, `n = ${at}\n`]);
  expect(
    await centralIn({
      ...Object.fromEntries(others),
      'shop/cart.py': 'class Cart:\n    def total(self) -> int: ...\n',
      'shop/pay.py': 'from shop.cart import Cart\n',
    }),
  ).toEqual(['- `shop/cart.py`', '  - `class Cart`', '    - `def total(self) -> int`']);
}, 60_000);

test('shows one part of a partial class', async () => {
  const part = (name: string) => `public partial class Cart { public void ${name}(int a) {} }`;
  const central = await centralIn({
    'one/Cart.Add.cs': part('Add'),
    'two/Cart.Drop.cs': part('Drop'),
    'Shop.cs': 'class Shop { void Run(Cart cart) { cart.Add(1); cart.Drop(1); } }',
  });
  expect(central.filter((line) => line.includes('partial class'))).toHaveLength(1);
});
