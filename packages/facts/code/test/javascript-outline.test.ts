import { outline } from '../src/javascript/outline';

async function outlined(text, extension = '.ts') {
  const result = await outline(text, extension);
  if (!result.ok) throw new Error(result.problem.code);
  return result.value;
}

test.each([
  ['import a from "a"; import "b"; import {} from "c"', 'static a,static b,static c'],
  ['import type A from "a"; import type {} from "b"', 'type a,type b'],
  ['import { type A } from "a"; import { type B, b } from "b"', 'type a,static b'],
  ['import type from "a"', 'static a'],
  ['export * from "a"; export type * from "b"', 'static a,type b'],
  ['export { type A } from "a"; export { type B, b } from "b"', 'type a,static b'],
  ['export {} from "a"; export type {} from "b"', 'static a,type b'],
  ['import { a, type B } from "a"; export { a }; export type { B }', 'static a'],
  ['let a: import("a").A<typeof import("b")>', 'type a,type b'],
  ['import a = require("a"); import type B = require("b"); import C = D.E', 'static a,type b'],
  ['declare module "a" { import b from "b"; export * from "c" }', 'type b,type c'],
  ['function f() { return require("a").b + require(`c`) }', 'static a,static c'],
  ['require(a); require("a" + b); require()', 'static null,static null'],
  ['require /* why */ ("a"); require?.("b")', 'static a,static b'],
  ['a.require("a"); require.resolve("b"); import.meta.url', ''],
  ['import("a"); import(`b`); import(/* c */ "c", {})', 'dynamic a,dynamic b,dynamic c'],
  ['import(`a/${b}`); import("a" + "b"); import(c)', 'dynamic null,dynamic null,dynamic null'],
  ['import("\\x61"); import(("b")); import("c" as string)', 'dynamic a,dynamic b,dynamic c'],
  ['// require("a")\n"import(\'b\')"; /require("c")/; `require("d") ${require("e")}`', 'static e'],
  ['"é😀"; import("a"); /* 😀 */ require("b")', 'dynamic a,static b'],
])('the imports of %s', async (text, expected) => {
  const { imports } = await outlined(text);
  expect(imports.map(({ kind, specifier }) => `${kind} ${specifier}`).join()).toBe(expected);
});

test.each([
  ['export async function* a() {} export abstract class B {}', 'function a,class B'],
  ['export const { a, b: [c] } = d, e = 1; export let f', 'const a,const c,const e,let f'],
  ['export interface A {} export type B = 1', 'interface A,type B'],
  [
    'export declare const enum A {} export namespace B { export const c = 1 }',
    'enum A,namespace B',
  ],
  ['export function a(): void; export function a(b?) {}', 'function a'],
  ['@a export class B {} export @a class C {}', 'class B,class C'],
  ['export /* why */ function a() {}', 'function a'],
  ['export default class A {}', 'default default'],
  ['const a = 1; export { a as default }', 'default default'],
  ['const a = 1; export = a', 'default default'],
  ['class A {} type B = 1; export { A as C, type B }', 'class C,type B'],
  ['var { a = 1, ...b } = c, [, d] = c; export { a, b, d }', 'var a,var b,var d'],
  ['import * as a from "a"; import b from "b"; export { a, b }', 're-export a,re-export b'],
  [
    'export * from "a"; export * from "b"; export * as c from "c"',
    're-export *,re-export *,re-export c',
  ],
  ['exports.a = () => 1; module.exports["b"] = class {}; exports[c] = 1', 'function a,class b'],
  [
    'exports.a = exports.b = function () {}; exports.c = require("c").c',
    'function a,function b,re-export c',
  ],
  [
    'function a() {} module.exports = { a, b: 1, c() {}, [d]: 1, ...e }',
    'function a,value b,function c',
  ],
  ['module.exports = { ...require("a"), get b() {} }', 're-export *,value b'],
  ['module.exports = require("a")', 're-export *'],
  ['exports = module.exports = a; exports.b = 1', 'default default,value b'],
  [
    'Object.defineProperty(exports, "__esModule", {}); Object.defineProperty(exports, "a", {})',
    'value a',
  ],
  ['Object.assign(module.exports, { a: 1 }); f(exports, "b")', 'value a'],
  ['export const a = 1; exports.b = require("b")', 'const a'],
])('the exports of %s', async (text, expected) => {
  const { exports } = await outlined(text);
  expect(exports.map(({ kind, name }) => `${kind} ${name}`).join()).toBe(expected);
});

test('a row has the line on which its name is written', async () => {
  expect(await outlined('"😀";\nexport {\n  a,\n} from\n  "a";')).toMatchObject({
    imports: [{ line: 5 }],
    exports: [{ line: 3 }],
  });
});

test.each([
  ['.js', 'const a = <p>don\'t require("b")</p>; require("a")'],
  ['.js', '#!/usr/bin/env node\nif (a) return; require("a")'],
  ['.cjs', 'with (a) {} var await = 010; require("a")'],
  ['.mjs', 'await import("a")'],
  ['.ts', 'const a = <B>require("a")'],
  ['.tsx', 'const a = <B<C> d={require("a")} />'],
  ['.d.ts', 'import "a"; export const b: 1'],
])('%s may hold %s', async (extension, text) => {
  expect((await outlined(text, extension)).imports).toMatchObject([{ specifier: 'a' }]);
});

test.each([
  ['import a from "a";\nconst = 1', 'the code cannot be parsed', 2],
  ['// @flow\nfunction a(b: ?string) {', 'the code cannot be parsed', 2],
])('%j is one problem', async (text, message, line) => {
  expect(await outline(text, '.js')).toEqual({
    ok: false,
    problem: { code: 'BAD_SYNTAX', message, line },
  });
});

test.each([
  ['', 'a = b + c\n', ''],
  ['', 'if (a) b(); else c();\n', ''],
  ['', 'a("[", `(${b}`, /[{]/) // {\n', ''],
  ['switch (a) {', 'case 1:\n', '}'],
  ['interface A {', 'b(): void\n', '}'],
  ['interface A {', 'b: C<D>\n', '}'],
  ['<ul>', '<li a="b">don\'t<br /></li>\n', '</ul>'],
  ['[', '-1,\n', ']'],
  ['[', '100,', ']'],
  ['interface A {', '"a.b": string\n', '}'],
])('%j, %j many times over and %j is only long', async (before, piece, after) => {
  expect((await outline(before + piece.repeat(5000) + after, '.tsx')).ok).toBe(true);
});

test('a file can be too large', async () => {
  const text = '// a\n'.repeat(2 ** 20);
  expect(await outline(text, '.ts')).toMatchObject({ problem: { code: 'FILE_TOO_LARGE' } });
});
