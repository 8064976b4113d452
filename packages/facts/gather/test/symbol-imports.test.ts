import { faultRounds, makeFolder, seededDice, writeFiles } from '@codegenie/testing';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { collect } from '../src';
import { project } from './project';

/** Puts `a/` and `z/` into different batches. */
const FILLER = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`m/f${n}.h`, '']));

function open(files: Record<string, string>) {
  const { root, options } = project({ ...FILLER, ...files }, makeFolder);
  const rows = async (cache = true) => {
    const { outputs } = await collect(root, { ...options, cache, only: ['symbol_imports'] });
    return JSON.parse(JSON.stringify(outputs.symbol_imports.rawArtifacts));
  };
  return { root, rows };
}

const ROUNDING = {
  'b/Price.cs': 'class Price {}',
  'b/Weight.cs': 'class Weight { public void Round() {} }',
  'b/E.cs': 'static class E { public static void Round(this Price p) {} }',
};

test.each([
  {
    edit: 'moves a class to another namespace',
    files: { 'z/Use.cs': 'namespace A { class Use { Cart c; } }', 'b/Cart.cs': 'class Cart {}' },
    file: 'a/Cart.cs',
    texts: ['namespace B { class Cart {} }', 'namespace A { class Cart {} }'],
    target: 'a/Cart.cs',
  },
  {
    edit: 'changes what a method returns',
    files: {
      'z/Use.cs': 'class Use { void F(Cart c) { c.Total().Round(); } }',
      ...ROUNDING,
    },
    file: 'a/Cart.cs',
    texts: ['class Cart { public Weight Total() {} }', 'class Cart { public Price Total() {} }'],
    target: 'b/E.cs',
  },
  {
    edit: 'changes a base class',
    files: {
      'z/Use.cs': 'class Use { void F(Cart c) { c.Round(); } }',
      ...ROUNDING,
    },
    file: 'a/Cart.cs',
    texts: ['class Cart : Weight {}', 'class Cart : Price {}'],
    target: 'b/E.cs',
  },
  {
    edit: 'changes an import that a base class is named by',
    files: {
      'z/Use.cs': 'class Use { void F(Cart c) { c.Round(); } }',
      ...ROUNDING,
    },
    file: 'a/Cart.cs',
    texts: ['using B = Weight; class Cart : B {}', 'using B = Price; class Cart : B {}'],
    target: 'b/E.cs',
  },
  {
    edit: "defines a class's method",
    files: { 'z/cart.h': 'class Cart { void add(); };' },
    file: 'a/cart.cc',
    texts: ['void add() {}', 'void Cart::add() {}'],
    target: 'a/cart.cc',
  },
])('an edit that $edit reaches a file in another batch', async ({ files, file, texts, target }) => {
  const { root, rows } = open({ ...files, [file]: texts[0] });
  const link = expect.objectContaining({ file: expect.stringMatching(/^z/), target });
  expect((await rows()).imports).not.toContainEqual(link);
  writeFiles(root, { [file]: texts[1] });
  expect((await rows()).imports).toContainEqual(link);
});

test('an edit to a body resolves only its own batch', async () => {
  const cart = (body: string) => `class Cart {\nvoid Add() { ${body} }\nPrice total; }`;
  const { root, rows } = open({
    'a/Cart.cs': cart(''),
    'z/Types.cs': 'class Price {} class Tax {}',
  });
  const stepKeys = () =>
    readFileSync(join(root, '.codegenie/cache/memos/steps-v1-symbol_imports'), 'utf8').match(
      /"key":"\S+?"/g,
    );
  await rows();
  const before = stepKeys();
  writeFiles(root, { 'a/Cart.cs': `\n${cart('Run(() => new Tax());')}` });
  expect((await rows()).imports).toMatchObject([{ line: 3, specifier: 'Tax' }]);
  // Its reading, its surface and its rows.
  expect(stepKeys().filter((key) => !before.includes(key))).toHaveLength(3);
});

test('after any edits, cached rows equal uncached ones', async () => {
  const UNITS = 14;
  const dice = seededDice();
  const any = () => dice(UNITS);
  const languages: [string, (n: number, used: number) => string][] = [
    [
      'cs',
      (n, used) =>
        `using N${dice(2)};\nnamespace N${dice(2)} {\npartial class U${dice(4) ? n : any()} : U${any()} {\nU${any()} Next() { Next().Go(); new U${used}(); } }\nstatic class E${n} { static void Go(this U${any()} u) {} } }`,
    ],
    [
      'rb',
      (n, used) =>
        `module M${dice(2)}\nclass U${n} < U${any()}\nINNER = U${any()}\ndef run\nU${used}::INNER.new\nnil\nend\nend\nend`,
    ],
    [
      'php',
      (n, used) =>
        `<?php namespace N${dice(2)};\nuse N0\\U${any()};\nclass U${n} extends U${any()} { function run() { U${used}::make(); } }`,
    ],
    [
      'cc',
      (n, used) =>
        `#include "u${any()}.cc"\nstruct U${n} { void run(); };\nint f${any()}();\nvoid U${any()}::run() { f${used}(); }\nint f${n}() {}`,
    ],
  ];
  const texts = new Map<string, string>();
  const pathOf = (extension: string, n: number) => `${'aghz'[n % 4]}/u${n}.${extension}`;
  for (const [extension, textOf] of languages)
    for (let n = 0; n < UNITS; n += 1) texts.set(pathOf(extension, n), textOf(n, any()));
  const { root, rows } = open(Object.fromEntries(texts));
  for (let round = 0; round < faultRounds(12); round += 1) {
    const [extension, textOf] = languages[round % languages.length];
    const unit = any();
    const path = pathOf(extension, unit);
    const inBody = /(?<=new U|\nU(?=\d+::)|\{ [Uf])\d+/;
    const text = [texts.get(path).replace(inBody, String(any())), textOf(unit, any())][dice(2)];
    texts.set(path, text);
    if (dice(6) === 0) rmSync(join(root, path), { force: true });
    else writeFiles(root, { [path]: '\n'.repeat(dice(3)) + text });
    const expected = await rows(false);
    expect(expected.imports.length).toBeGreaterThan(50);
    expect(await rows()).toEqual(expected);
  }
}, 600_000);
