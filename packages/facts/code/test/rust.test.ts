import { mapped } from './mapped';

const CRATE = {
  'Cargo.toml': [
    '[package]\nname = "my-app"',
    '[[bin]]\npath = "cmd/go.rs"',
    '[dependencies]\nold = { package = "real-name" }\npatched = "1"',
    '[target.x.dev-dependencies]\nnear = { path = "near" }',
    '[patch.crates-io]\npatched = { path = "near" }',
  ].join('\n'),
  'near/Cargo.toml': '[package]\nname = "near"',
  'near/src/lib.rs': '',
  'src/lib.rs': 'mod a; mod b; extern crate old as older;',
  'src/a.rs': '',
  'src/b/mod.rs': 'pub mod c;',
  'src/b/c.rs': '',
};

test.each([
  "fn f<'a>(x: &'a u8) { ['\"', '\\'', '{', '𝄞', b'\\\\']; 'l: loop {} }",
  'const S: &str = br##"\n"#; use no;"##;',
  'const S: &str = "\n\\"; use no;";',
  '/* /* */ use no; */ // use no;\n',
  'fn f() { quote! { use no; } }',
  "fn f<'a>() -> impl Sized + use<'a> {}",
  '#![allow(unused)]',
  'macro_rules! m { () => { use no; }; }',
  'macro_rules! m ( () => { use no; } );',
])('passes over %j', async (text) => {
  expect((await mapped({ 'a.rs': `${text} use yes;` })).importsOf('a.rs')).toEqual(['yes > (yes)']);
});

test.each([
  [
    'src/a.rs',
    'use crate::{b::{self, X, c::*}, Y as _};',
    ['crate::b > src/b/mod.rs', 'crate::b::c > src/b/c.rs', 'crate::Y > src/lib.rs'],
  ],
  ['src/b/c.rs', 'use super::super::a::X;', ['super::super::a::X > src/a.rs']],
  ['src/a.rs', 'enum E {} fn f() { use E::*; use self::E; }', []],
  ['src/a.rs', 'use crate::b; use b::c::X;', ['crate::b > src/b/mod.rs', 'b::c::X > src/b/c.rs']],
  ['src/a.rs', 'use crate::b::*; use c::X;', ['crate::b > src/b/mod.rs', 'c::X > src/b/c.rs']],
  ['src/a.rs', 'use b::X; use ::std::io;', ['b::X > src/b/mod.rs', '::std::io > (std)']],
  ['src/a.rs', 'use older::X; extern crate old;', ['older::X > (real-name)', 'old > (real-name)']],
  ['src/a.rs', 'use {near, patched};', ['near > near/src/lib.rs']],
  ['src/a.rs', 'use X as Y; use Y as X;', ['X > ?', 'Y > ?']],
  ['src/a.rs', 'mod gone;', ['gone > ?']],
  ['src/a.rs', '#[cfg_attr(unix, path = "b/c.rs")] mod os;', ['os > src/b/c.rs']],
  ['src/lib.rs', 'mod b { cfg_if! { if #[cfg(x)] { mod r#c; } } }', ['c > src/b/c.rs']],
  ['src/lib.rs', '#[path = "b"] mod i { #[path = "c.rs"] mod j; }', ['j > src/b/c.rs']],
  ['src/b/undeclared.rs', 'use super::c::X;', ['super::c::X > src/b/c.rs']],
  ['tests/it.rs', 'use my_app::b::c; use crate::X;', ['my_app::b::c > src/b/c.rs']],
  ['tests/it.rs', 'fn f() { my_app::b::c::go(); }', ['my_app::b::c::go > src/b/c.rs']],
  ['src/a.rs', 'fn f() -> old::X { 0..::old::y() }', ['old::X > (real-name)']],
  [
    'src/a.rs',
    '#[derive(old::Y)] struct S(crate::b::X);',
    ['old::Y > (real-name)', 'crate::b::X > src/b/mod.rs'],
  ],
  ['src/a.rs', 'use old::X; fn f() { old::y() }', ['old::X > (real-name)']],
  ['src/a.rs', 'use std::old; fn f() { old::y() }', ['std::old > (std)']],
  ['src/a.rs', 'fn f() { x.old::<u8>(); u8::old::y(); local::y(); quote! { old::y() } }', []],
  ['cmd/go.rs', 'use my_app::X;', ['my_app::X > src/lib.rs']],
])('in %s, resolves %j', async (file, text, expected) => {
  expect((await mapped({ ...CRATE, [file]: text })).importsOf(file)).toEqual(expected);
});

test.each([
  ['pub const unsafe extern "C" fn f() {} pub const C: u8 = 1;', ['const C', 'function f']],
  ['pub static mut S: u8 = 1; pub(crate) fn no() {}', ['static S']],
  ['pub struct S { pub no: u8 } impl S { pub fn no() {} }', ['struct S']],
  ['pub use a::{b as c, d::*, e as _};', ['re-export c']],
  ['extern "C" { pub fn f(); } #[cfg(x)] pub fn f() {}', ['function f']],
  ['mod m { #[macro_export] macro_rules! yes {} } macro_rules! no {}', ['macro yes']],
])('reads the exports of %j', async (text, expected) => {
  expect((await mapped({ 'a.rs': text })).exportsOf('a.rs')).toEqual(expected);
});

test('follows each folder of an inline module, however deeply such modules nest', async () => {
  const opening = '#[cfg_attr(windows, path = "win")] #[cfg_attr(unix, path = "posix")] mod sys {';
  const { importsOf } = await mapped({
    'src/lib.rs': `${opening} mod clock; ${opening.repeat(60)} ${'}'.repeat(61)}`,
    'src/win/clock.rs': '',
    'src/posix/clock.rs': '',
  });
  expect(importsOf('src/lib.rs')).toEqual([
    'clock > src/win/clock.rs',
    'clock > src/posix/clock.rs',
  ]);
});
