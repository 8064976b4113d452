// Calls that resolve to one thing, or to nothing of ours, and yet may reach a definition.
import { expectMarks } from './indexed';

test('Java: a method that two interfaces give is a use of both', () =>
  expectMarks({
    'a.java': `import java.util.Map;
interface Reads { int size(); void load(int a); }
interface Writes { int size(); void load(String a); }
interface Both extends Reads, Writes {}
interface Table extends Map<String, String>, Reads {}
interface Own extends Reads { int size(); }
class Use {
  void f(Both both, Table table, Own own) {
    both.size(); // → Reads.size Writes.size?
    both.load(1); // → Reads.load
    table.size(); // → Reads.size?
    own.size(); // → Own.size
  }
}`,
  }));

test('Java: an argument of the very type of a parameter decides beside one that is a subtype', () =>
  expectMarks({
    'a.java': `import java.util.*;
import org.acme.Mirror;
import org.acme.Shape;
class Names {
  static void of(Mirror a, Map<String, String> b) {}
  static void of(Shape a, Map<String, String> b) {}
  static void to(Mirror a, Map<String, String> b) {}
  static void to(Shape a, HashMap<String, String> b) {}
  void f(Mirror mirror) {
    of(mirror, new HashMap<>()); // → Names.of@5
    to(mirror, new HashMap<>()); // → Names.to@7? Names.to@8?
  }
}`,
  }));

test('Python: a descriptor gives what its __get__ returns', () =>
  expectMarks({
    'a.py': `class Tags:
    def add(self): ...
class Other:
    def add(self): ...
class Field:
    def __get__(self, instance, owner) -> Tags: ...
    def add(self): ...
def made() -> property: ...
def tags_of(self) -> Tags: ...
class Page:
    own = Field()
    plain = property(tags_of)
    vague = made()
    def __init__(self):
        self.held = Field()
def f(page: Page):
    page.own.add() # → Tags.add
    page.plain.add() # → Tags.add
    page.vague.add() # → Tags.add? Other.add? Field.add?
    page.held.add() # → Field.add
    Page.own.add() # → Field.add`,
  }));

test('Python: an object from outside that is made from a class may stand for one of it', () =>
  expectMarks({
    'a.py': `from unittest.mock import Mock
from traitlets import Instance
class Cart:
    def total(self): ...
class Box:
    def total(self): ...
class Shop:
    cart = Instance(Cart)
def f(shop: Shop):
    shop.cart.total() # → Cart.total?
    Mock(spec=Box).total() # → Box.total?
    Mock().total()`,
  }));

test('Python: a method that no built-in type has shows that the value is something else', () =>
  expectMarks({
    'a.py': `from typing import Iterable
class Lines:
    def close(self): ...
    def count(self): ...
class Base:
    def make(self): return ''
    def run(self):
        self.make().close() # → Lines.close?
        self.make().count()
def f(body: Iterable[str], lines):
    body.close() # → Lines.close?
    (1 + lines).close() # → Lines.close?`,
  }));

test('JavaScript: so does a method that no array has, and a proxy has those of its target', () =>
  expectMarks({
    'a.js': `class Cart { total() {} includes() {} }
class Base {
  make() { return []; }
  run() {
    this.make().total(); // → Cart.total?
    this.make().includes();
    new Proxy(new Cart(), {}).includes(); // → Cart.includes?
  }
}`,
  }));

describe("a released copy of the repository's own package", () => {
  test('Go', () =>
    expectMarks({
      'go.mod': 'module example.test/shop',
      'shop.go': 'package shop\nfunc Open() {}',
      'cart/cart.go': 'package cart\nfunc Open() {}',
      'tour/go.mod':
        'module example.test/tour\nrequire example.test/shop v1.0.0\nrequire example.test/door v1.0.0',
      'tour/main.go': `package main
import ("example.test/shop"; "example.test/shop/cart"; "example.test/door")
func main() {
	shop.Open() // → shop.Open?
	cart.Open() // → cart.Open?
	door.Open()
}`,
    }));

  test('JavaScript', () =>
    expectMarks({
      'shop/package.json': '{ "name": "shop" }',
      'shop/index.js': '\nexport function open() {}',
      'tools/index.js': 'export function open() {}',
      'tour/package.json': '{ "dependencies": { "shop": "1.0.0", "door": "1.0.0" } }',
      'tour/main.js': `import { open } from 'shop';
import * as door from 'door';
open(); // → open@2?
door.open();`,
    }));

  test('Rust', () =>
    expectMarks({
      'shop/Cargo.toml': '[package]\nname = "my-shop"',
      'shop/src/lib.rs': 'pub fn open() {}',
      'tour/Cargo.toml': '[package]\nname = "tour"\n[dependencies]\nmy-shop = "1"\ndoor = "1"',
      'tour/src/main.rs': `fn main() {
    my_shop::open(); // → open?
    door::open();
}`,
    }));
});

test("Java: an interface's static method is not inherited", () =>
  expectMarks({
    'a.java': `interface Maker { static Maker of(Maker maker) { return maker; } }
class Base { static void reset() {} }
class Box extends Base implements Maker {
  static <T> Box of(T item) { return null; }
  void f() {
    of(this); // → Box.of
    Box.of(this); // → Box.of
    Maker.of(this); // → Maker.of
    reset(); // → Base.reset
  }
}`,
  }));

test('Go: a call with a type argument and no others gives its result', () =>
  expectMarks({
    'go.mod': 'module example.test/m',
    'a.go': `package m
type Set[T any] struct{}
func (s *Set[T]) Add() {}
type List struct{}
func (List) Add() {}
type item struct{}
func New[T any]() *Set[T] { return nil }
func f(makers []func() List, interval int) {
	New[bool]().Add() // → Set.Add
	New[item]().Add() // → Set.Add
	makers[interval]().Add() // → List.Add
}`,
  }));

test('Python: cls(…) makes one of the class that the method is called on', () =>
  expectMarks({
    'a.py': `class Key:
    @classmethod
    def load(cls):
        key = cls()
        return key
    @classmethod
    def from_file(cls):
        return cls.load()
    def copy(self):
        return type(self)()
    def sign(self): ...
class Rsa(Key):
    def sign(self): ...
Rsa.load().sign() # → Rsa.sign
Rsa.from_file().sign() # → Rsa.sign
Rsa().copy().sign() # → Rsa.sign
Key.load().sign() # → Key.sign Rsa.sign?`,
  }));

test("Java: an override is not taken for its base class's other overload", () =>
  expectMarks({
    'a.java': `import java.io.Reader;
import java.nio.CharBuffer;
class Blank extends Reader { @Override public int read(char[] chars) { return 0; } }
class Use {
  void f(Blank blank, char[] chars, CharBuffer buffer) {
    blank.read(chars); // → Blank.read
    blank.read(buffer); // → Blank.read?
  }
}`,
  }));

test("Java: the JDK's types choose an overload by all that they extend", () =>
  expectMarks({
    'a.java': `import java.io.*;
import java.time.*;
import java.util.*;
import org.acme.Sink;
class Log {
  void put(Serializable value) {}
  void put(Object value) {}
  void to(Appendable out) {}
  void to(Sink out) {}
  void at(Instant time) {}
  void at(java.time.chrono.ChronoLocalDate day) {}
  void f(ArrayList<String> list, Writer writer) {
    put(list); // → Log.put@6
    to(writer); // → Log.to@8
    at(Instant.now()); // → Log.at@10
    at(LocalDate.now()); // → Log.at@11
    put(EnumSet.noneOf(DayOfWeek.class)); // → Log.put@6
  }
}`,
  }));

test('TypeScript: a type from outside may be computed from its arguments', () =>
  expectMarks({
    'package.json': '{ "dependencies": { "lib": "1" } }',
    'a.ts': `import { instanceOf, type Infer, type Stream, type Unwrap } from 'lib';
class Cart { total() {} }
class Box { total() {} }
const schema = instanceOf(Cart);
function f(a: Infer<typeof schema>, b: Unwrap<Cart[]>, c: Unwrap<'x', Box>, d: Stream<string>) {
  a.total(); // → Cart.total? Box.total?
  b.total(); // → Cart.total?
  c.total(); // → Box.total?
  d.total();
}`,
  }));

test('TypeScript: a global does not come from a package that the file only exports', () =>
  expectMarks({
    'package.json': '{ "dependencies": { "lib": "1" } }',
    'a.ts': `export * from 'lib';
class Cart { total() {} }
window.shop.cart.total(); // → Cart.total?`,
  }));

test("Python: a framework's proxy may be any object of the application", () =>
  expectMarks({
    'a.py': `import flask
from flask_login import current_user
from lib import Lazy, Proxy, tools
class Cart:
    def total(self): ...
def make() -> Cart: ...
flask.g.cart.total() # → Cart.total?
current_user.total() # → Cart.total?
Proxy(Cart()).total() # → Cart.total?
Lazy(make).total() # → Cart.total?
Lazy(lambda: Cart()).total() # → Cart.total?
tools.total()`,
  }));

test('Python: a file in a package may be run as a script, and import its neighbours', () =>
  expectMarks({
    'scripts/__init__.py': '',
    'scripts/release.py': 'def dumps(): ...',
    'scripts/json.py': '\ndef dumps(): ...',
    'scripts/check.py': `import json
from release import dumps
dumps() # → dumps@1?
json.dumps()`,
  }));

test('Java: an import looks into a class, and not into the method of the same name', () =>
  expectMarks({
    'p/Api.java': `package p;
public class Api {
  public static Object Match(Object value) { return value; }
  public static final class Match {
    public static Match of() { return null; }
    public static class Pattern { public static Pattern any() { return null; } }
  }
}`,
    'q/All.java': `package q;
import static p.Api.Match.*;
class All { Object run() {
  return Pattern.any(); // → Api.Match.Pattern.any
} }`,
    'q/One.java': `package q;
import static p.Api.Match.of;
class One { Object run() {
  return of(); // → Api.Match.of
} }`,
  }));
