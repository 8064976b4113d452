import { expectMarks, indexed } from './indexed';

const WORKSPACE = {
  'Cargo.toml': '[workspace]\nmembers = ["made", "app"]',
  'made/Cargo.toml': '[package]\nname = "made"',
  'app/Cargo.toml': '[package]\nname = "app"\n[dependencies]\nmade = { path = "../made" }',
};

test('follows the globs of an inline module, even in a circle', () =>
  expectMarks({
    ...WORKSPACE,
    'made/src/lib.rs': `mod shop;
mod other { pub fn open() {} }
pub mod prelude { pub use crate::more::*; }
pub mod more { pub use super::prelude::*; pub use crate::shop::*; }`,
    'made/src/shop.rs': 'pub fn open() {}',
    'app/src/main.rs': `use made::prelude::*;
fn main() {
  open(); // → shop.open
  made::more::open(); // → shop.open
}`,
  }));

test("takes a trait's constant for that of any implementation, and reads a bound's associated type", () =>
  expectMarks({
    'src/lib.rs': `trait Shape { const SIDES: u8; type Unit; }
struct Square;
impl Shape for Square { const SIDES: u8 = 4; type Unit = u8; }
struct Dice;
impl Dice { const SIDES: u8 = 6; }
fn count<T>() where T: Shape<Unit = u8> { // → Shape.Unit
  T::SIDES; // → Shape.SIDES Square.SIDES?
  Square::SIDES; // → Square.SIDES
  let _: T::Unit; // → Shape.Unit
}`,
  }));

test('finds the uses of procedural macros', () =>
  expectMarks({
    ...WORKSPACE,
    'made/src/lib.rs': `#[proc_macro_derive(Entity, attributes(key))]
pub fn derive_entity() {}
#[proc_macro_attribute]
pub fn timed() {}
#[proc_macro]
pub fn sql() {}`,
    'app/src/lib.rs': `mod globbed;
use made::timed;
#[derive(Debug, made::Entity)] // → derive_entity?
struct Order;
#[timed] // → timed
fn first() {}
#[made::timed(slow)] // → timed
fn second() {
  made::sql!(1); // → sql?
}
#[other::timed]
fn third() {}`,
    'app/src/globbed.rs': `use made::*;
#[timed] // → timed?
fn fourth() {}`,
  }));

test('takes no function or type for an attribute of its name', async () => {
  const { symbols } = await indexed({
    'src/lib.rs': `fn error() {}
#[derive(thiserror::Error)]
#[error("bad")]
struct Error;`,
  });
  const uses = ['error', 'Error'].flatMap((name) => symbols.references(symbols.named(name)[0]));
  expect(uses).toEqual([]);
});

test("reads the names in an error's format, and the functions of serde's module", () =>
  expectMarks({
    'src/lib.rs': `const LIMIT: u8 = 1;
enum Failure {
  #[error("bad {code:?} of {LIMIT}")] // → Bad.code? LIMIT
  Bad { code: u8 },
  #[error("{{code}}")]
  Worse { code: u8 },
}
mod seconds { pub fn serialize() {} }
mod hours { pub fn serialize() {} }
struct Event {
  #[serde(with = "seconds")] // → seconds.serialize?
  at: u8,
  #[cfg_attr(all(), serde(with = "self::hours"))] // → hours.serialize?
  until: u8,
}`,
  }));

test("takes a parameter of rstest's for a call of its fixture", () =>
  expectMarks({
    'src/lib.rs': `mod tests {
  #[fixture]
  fn store() -> u8 { 1 }
  #[fixture]
  fn cart(_store: u8) {} // → store
  #[rstest]
  fn opens(#[case] size: u8, store: u8) {} // → store
  #[rstest]
  fn closes(#[case] store: u8) {}
  fn plain(store: u8) {}
}`,
  }));

test('is not slowed by many inline modules that all open each other', () => {
  const modules = Array.from(
    { length: 100 },
    (_, at) => `mod m${at} { pub use super::*; pub fn f${at}() {} } pub use m${at}::*;`,
  );
  return expectMarks({
    'src/lib.rs': `${modules.join('\n')}
fn run() {
  m0::f99(); // → f99
  missing(f50()); // → f50
}`,
  });
});
