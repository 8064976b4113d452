import { expectMarks, indexed } from './indexed';

const SHOP = `pub struct Item { pub next: Option<Box<Item>>, pub cost: u32 }
impl Item { pub fn new() -> Self { todo!() } pub fn price(&self) -> u32 { self.cost } }
pub struct Other(pub Item, pub u8);
impl Other { pub fn price(&self) -> u32 { 2 } }`;

test('finds a receiver through pointers, options, iterators, patterns and macros', () =>
  expectMarks({
    'src/shop.rs': SHOP,
    'src/lib.rs': `mod shop;
use shop::{Item, Other};
use std::{collections::HashMap, sync::{Arc, Mutex}};
enum Event { Sold(u8, Item), Moved { to: Other }, Closed = 1 }
type Loaded<T> = std::io::Result<T>;
struct Walk;
impl Iterator for Walk { type Item = Item; }
async fn load() -> Loaded<Item> { todo!() }
fn each(act: impl Fn(&Item)) {}
async fn run(items: &[Item], table: HashMap<u8, Arc<Mutex<Item>>>, event: Event, thing: lib::Thing, state: lib::State<Item>) {
  Item::new().next.as_ref().unwrap().price(); // → Item.price
  load().await?.price(); // → Item.price
  items[1..][0].price(); // → Item.price
  table.get(&1).unwrap().lock().unwrap().price(); // → Item.price
  for (_, item) in items.iter().enumerate() { item.price(); } // → Item.price
  items.iter().map(|one| Other { 0: one.clone(), ..todo!() }).for_each(|one| { one.price(); }); // → Other.price
  items.iter().map(Item::price); // → Item.price
  each(|one| { one.price(); }); // → Item.price
  for one in (Walk {}) { one.price(); } // → Item.price
  match event {
    Event::Sold(_, ref item) if item.price() > 1 => {} // → Item.price
    Event::Moved { to } => { to.0.price(); } // → Item.price
    Event::Moved { to: Other(inner, ..) } | Event::Closed => { inner.price(); } // → Item.price
  }
  if let [first, ..] = items { first.price(); } else { return } // → Item.price
  let Some(boxed) = Some(Box::new(Item::new())) else { return };
  let mut pair: (u8, Item) = (1, boxed);
  pair.1.cost += pair.1.price(); // → Item.price
  assert_eq!(vec![boxed][0].price(), 1, "{}", format!("{LIMIT}")); // → Item.price
  matches!(event, Event::Sold(_, item) if item.price() > 1); // → Item.price
  custom! { let one = Item::new(); one.price() } // → Item.price
  custom!(=> boxed.price()); // → Item.price? Other.price?
  thing.price();
  state.price(); // → Item.price? Other.price?
}`,
  }));

test('follows modules, re-exports, globs and the crates of a workspace', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "app"\n[dependencies]\nmy-core = { path = "core" }\n',
    'core/Cargo.toml': '[package]\nname = "my-core"\n',
    'core/src/lib.rs': `mod parse;
pub use self::parse::{parse, parse as read};
pub mod nested { pub mod deep; pub fn near() {} }
#[macro_export]
macro_rules! shout { ($a:expr) => { $crate::parse($a) }; } // → parse?`,
    'core/src/parse.rs': 'pub fn parse() { super::nested::near() } // → near',
    'core/src/nested/deep.rs': `pub fn far() { crate::parse::parse() } // → parse
#[cfg(test)]
mod tests { use super::*; fn run() { far(); super::far() } } // → far`,
    'src/main.rs': `extern crate my_core as base;
use my_core::nested::{self, deep::*};
fn main() {
  my_core::parse(); // → parse
  base::read(); // → parse
  nested::near(); // → near
  far(); // → far
  my_core::shout!(1); // → shout
  other::parse();
  let far = || 1;
  far();
}`,
  }));

test('a call through a trait is possible for each implementation', () =>
  expectMarks({
    'lib.rs': `trait Shape { fn area(&self) -> u32; fn twice(&self) -> u32 { self.area() } } // → Shape.area@1 Square.area? Thing.area?
struct Square;
impl Shape for Square { fn area(&self) -> u32 { 1 } }
impl Shape for lib::Thing { fn area(&self) -> u32 { 1 } }
impl From<u8> for Square { fn from(n: u8) -> Self { Square } }
impl From<u16> for Square { fn from(n: u16) -> Self { Square } }
impl From<Square> for String { fn from(n: Square) -> Self { todo!() } }
fn run<S>(any: &dyn Shape, some: S, thing: lib::Thing) where S: Shape + ?Sized {
  Square {}.area(); // → Square.area
  <Square as Shape>::twice(&Square); // → twice
  any.area(); // → Shape.area@1 Square.area? Thing.area?
  some.twice(); // → twice
  thing.area(); // → Thing.area
  thing.twice(); // → twice?
  Square::from(1); // → from@5? from@6?
  String::from("a"); // → from@7?
  [1].iter().map(Square::from); // → from@5? from@6?
  Wrapper {}.twice(); // → twice
  Display::fmt(&Wrapper {}, any); // → fmt?
}
struct Wrapper;
impl Display for Wrapper { fn fmt(&self, to: &mut Formatter) {} }
impl std::ops::Deref for Wrapper { type Target = dyn Shape; fn deref(&self) -> &Self::Target { todo!() } }`,
  }));

test('describes definitions without attributes, bodies or values', async () => {
  const { all } = await indexed({
    'lib.rs': `/// Holds items.
#[derive(Debug)]
pub struct Cart { size: u8 }
const KEY: &str = "secret";
#[tokio::test]
#[ignore]
async fn adds() {}
`,
  });
  expect(all[0]).toMatchObject({ documentation: 'Holds items.', exported: true });
  expect(all.map((one) => `${one.kind} ${one.qualified_name}: ${one.signature}`)).toEqual([
    'struct Cart: pub struct Cart',
    'field Cart.size: size: u8',
    'constant KEY: const KEY: &str',
    'test adds: async fn adds()',
  ]);
});

test('dereferences a generic wrapper to its argument, or to anything if that is not known', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "locks"',
    'src/lib.rs': `struct Lock;
impl Lock { fn reset(&self) {} }
struct Guard<'a, L> { inner: &'a L }
impl<T> std::ops::Deref for Guard<'_, T> { type Target = T; fn deref(&self) -> &T { self.inner } }
unsafe impl<T: Sync> Sync for Guard<'_, T> {}
fn known(guard: Guard<Lock>) { guard.reset(); } // → Lock.reset
fn unknown() { Guard { inner: other::find() }.reset(); } // → Lock.reset?`,
  }));

test('may mean a function of a module that a macro declares, and reads a macro named like a type', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "shop"',
    'src/lib.rs': '',
    'tests/suite/main.rs': 'automod::dir!("tests/suite");',
    'tests/suite/bash.rs': `use crate::common;
fn check() {
  let text = str![["a"]];
  common::sample(); // → sample?
}`,
    'tests/suite/common.rs': 'pub fn sample() {}',
  }));

test('may mean the function of each platform', () =>
  expectMarks({
    'Cargo.toml': '[package]\nname = "shop"',
    'src/lib.rs': `#[cfg(unix)]
#[path = "unix.rs"]
mod imp;
#[cfg(windows)]
#[path = "windows.rs"]
mod imp;
mod net;
fn run() {
  imp::open(); // → open@1? open@2?
  net::dial(); // → dial@1? dial@2?
}`,
    'src/unix.rs': 'pub fn open() {}',
    'src/windows.rs': '\npub fn open() {}',
    'src/net.rs': 'mod a;\nmod b;\n#[cfg(unix)]\npub use a::*;\n#[cfg(windows)]\npub use b::*;',
    'src/net/a.rs': 'pub fn dial() {}',
    'src/net/b.rs': '\npub fn dial() {}',
  }));
