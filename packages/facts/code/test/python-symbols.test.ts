import { expectMarks, indexed } from './indexed';

const SHOP = {
  'shop/__init__.py': 'from .items import *\nfrom .items import Item as Product\n',
  'shop/items.py': `import typing
from contextlib import contextmanager
T = typing.TypeVar("T", bound="Item")
class Item:
    def price(self): return 1
    def __enter__(self: T) -> T: return self
    @classmethod
    def load(cls): return cls()
    @property
    def other(self) -> "typing.Optional[Other]": ...
class Other:
    def price(self): return 2
class Box(typing.Generic[T]):
    def get(self) -> T: ...
@contextmanager
def opened() -> typing.Iterator[Other]: yield Other()
Either = typing.Union[Item, str]
`,
};

test('finds a receiver through annotations, constructors, fields and returns', () =>
  expectMarks({
    ...SHOP,
    'use.py': `import os, shop, shop.items as items
from typing import Callable, cast
from shop import Box, Item, Other, Product, opened
class Cart:
    def __init__(self, first: Item, rest: dict[str, list[Other]]):
        self.first = first
        self.rest = rest
    async def total(self, box: Box[Item], either: items.Either, make: Callable[[], Other], any):
        self.first.price() # → Item.price
        self.first.other.price() # → Other.price
        self.rest["a"][0].price() # → Other.price
        [one.price() for _, some in self.rest.items() for one in some] # → Other.price
        sorted(self.rest["a"], key=lambda one: one.price()) # → Other.price
        box.get().price() # → Item.price
        either.price() # → Item.price
        make().price() # → Other.price
        Product.load().price() # → Item.price
        shop.items.Other().price() # → Other.price
        cast(Other, any).price() # → Other.price
        with Item() as a, opened() as b:
            a.price() # → Item.price
            b.price() # → Other.price
        left, right = Item(), Other()
        right.price() # → Other.price
        f"{left.price()}" # → Item.price
        if isinstance(any, Other) and any.price(): pass # → Other.price
        any.price() # → Item.price? Other.price?
        os.price()
`,
  }));

test('a use sees the assignments that can reach it', () =>
  expectMarks({
    ...SHOP,
    'use.py': `from shop import Item, Other
current = None
def run(flag):
    global current
    current = Item()
    one = Item()
    one.price() # → Item.price
    one = Other()
    one.price() # → Other.price
    if flag:
        one = Item()
        one.price() # → Item.price
    one.price() # → Item.price? Other.price?
    two = Item()
    while flag:
        two.price() # → Item.price? Other.price?
        two = Other()
    try: pass
    except Other as error: error.price() # → Other.price
def later():
    current.price() # → Item.price
`,
  }));

test('a test gets the nearest fixture of each name', () =>
  expectMarks({
    ...SHOP,
    'tests/conftest.py': `import pytest, shop
@pytest.fixture
def thing(): yield shop.Item()
`,
    'tests/a/test_a.py': `import pytest
def test_a(thing): # → conftest.thing
    thing.price() # → Item.price
@pytest.mark.parametrize("thing", [1])
def test_b(thing):
    thing.price() # → Item.price? Other.price?
`,
    'tests/test_b.py': `import pytest, shop
@pytest.fixture()
def thing(thing) -> shop.Other: ... # → conftest.thing
class TestB:
    def test_b(self, thing): # → test_b.thing
        thing.price() # → Other.price
`,
  }));

test('follows inheritance, shadowing, local imports and packages without __init__', () =>
  expectMarks({
    'pyproject.toml': '[project]\nname = "loose"\n',
    'loose/tools.py': `def run(): ...
class Base:
    def __init__(self): ...
    def step(self): ...
    def all(self): self.step() # → Base.step Child.step?
class Child(Base):
    def step(self): super().step() # → Base.step
`,
    'use.py': `def a():
    from loose import tools
    tools.run() # → tools.run
    tools.Child() # → Base.__init__
def b(run):
    run()
def c():
    from loose.tools import run as go
    def inner(): go() # → tools.run
    match go: # → tools.run
        case str(run): run()
`,
  }));

test('describes definitions without their values', async () => {
  const { all, symbols } = await indexed({
    'a.py': `import typing
KEY: str = "hunter2"
class _A(Base):
    '''Holds things.

    More.'''
    size = 0
    @typing.overload
    def get(self, a: int): ...
    def get(self, a, password="hunter2", token=None) -> None:
        self.seen = True
def test_a(): pass
type Pair = tuple[int, int]
`,
  });
  expect(all.map((one) => [one.kind, one.qualified_name, one.signature])).toEqual([
    ['constant', 'KEY', 'KEY: str'],
    ['class', '_A', 'class _A(Base)'],
    ['field', '_A.size', 'size'],
    ['method', '_A.get', 'def get(self, a: int)'],
    ['method', '_A.get', 'def get(self, a, password = …, token = None) -> None'],
    ['field', '_A.seen', 'seen'],
    ['test', 'test_a', 'def test_a()'],
    ['type', 'Pair', 'type Pair = tuple[int, int]'],
  ]);
  expect(all[1]).toMatchObject({ documentation: 'Holds things.', exported: false });
  expect(symbols.named('get')).toEqual([all[4]]);
});

test('a whole path in a string is a possible use, and a file name is none', () =>
  expectMarks({
    'shop/cart.py': 'class Cart: pass\ndef total(): pass\ndef add_up(): pass\ndef Cart2(): pass',
    'settings.py': `
TASK = 'shop.cart.total'  # → total?
APP = "shop.cart:total"  # → total?
MODEL = 'shop.Cart'  # → Cart?
MOCKED = 'cart.add_up'  # → add_up?
FILE = 'report.total'
PROSE = 'see shop.cart.total'
SECRET = 'hvs.Cart2'
KNOWN = 'shop.cart.Cart2'  # → Cart2?
`,
  }));

test("a keyword that a class is called with sets that class's field", () =>
  expectMarks({
    'a.py': `
from outside import Other
class Box:
    size: int
class Bag:
    size: int
def make(size): pass
Box(size=1)  # → Box.size
Other(size=1)
make(size=1)
`,
  }));

test('getattr and mocks name an attribute of their first argument', () =>
  expectMarks({
    'a.py': `
from unittest.mock import patch
class Box:
    def total(self): pass
class Bag:
    def total(self): pass
def run(box: Box, other):
    getattr(box, 'total')  # → Box.total
    patch.object(Bag, "total")  # → Bag.total
    hasattr(other, 'total')  # → Box.total? Bag.total?
    print(box, 'total')
`,
  }));

test("an attribute of Django's settings may be a constant of any module", () =>
  expectMarks({
    'base.py': 'LIMIT = 1',
    'view.py': `
from django.conf import settings
from outside import config
settings.LIMIT  # → LIMIT?
config.LIMIT
def test_limit(settings):
    settings.LIMIT = 2  # → LIMIT?
`,
  }));

test('reads the class that `super` is told to skip', () =>
  expectMarks({
    'steps.py': `class Base:
    def step(self): ...
class Middle(Base):
    def step(self): ...
class Last(Middle): # → Middle
    def own(self): super(Last, self).step() # → Last Middle.step
    def skip(self): super(Middle, self).step() # → Middle Base.step? Middle.step?
`,
  }));
