import { faultRounds, makeFolder, readTree, seededDice, writeFiles } from '@codegenie/testing';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { symbolsOf } from '../src';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { textOf } from './shop';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const TREE = {
  'package.json': '{ "name": "shop", "dependencies": { "money": "^2.0.0" } }',
  'package-lock.json': JSON.stringify({
    lockfileVersion: 3,
    packages: {
      '': { dependencies: { money: '^2.0.0' } },
      'node_modules/money': { version: '2.1.0' },
    },
  }),
  'src/cart.ts': `import { round } from 'money';
export interface Priced { total(): number }
/** What is being bought. */
export class Cart implements Priced {
  constructor(private items: number[]) {}
  total(): number {
    const password = 'hunter2', key = '${TOKEN}';
    return round(this.#sum(), send({ token: token }));
  }
  #sum(): number { return this.#sum(); }
}
function unused() {}`,
  'src/checkout.ts': `import { Cart, type Priced } from './cart';
export function checkout() { return new Cart([]).total(); }
export function quote(one: Priced) { return one.total(); }
export const main = () => [1].map(checkout);
main();`,
  'src/index.ts': "export { Cart } from './cart';",
  'test/fixtures/a.ts': 'export function hidden() {}',
};

function open(tree: Record<string, string>) {
  const root = makeFolder(tree);
  const out = makeFolder();
  const repository = openRepository(root, { out, home: makeFolder() });
  const ask = (name: string, input: object) => ANSWERS[name].ask(repository, input);
  const text = async (name: string, input: object) =>
    textOf(await ANSWERS[name].describe(await ask(name, input), input));
  return { root, out, ask, text };
}

const shop = open(TREE);

describe('refs', () => {
  test.each([
    'Cart.total',
    'Cart#total',
    'cart.Cart.total()',
    'src/cart.ts:6',
    'src/cart.ts:6:3',
    'src/cart.ts:Cart.total',
  ])('takes %s', async (symbol) => {
    expect((await shop.ask('refs', { symbol })).references).toEqual([
      {
        file: 'src/checkout.ts',
        line: 2,
        kind: 'call',
        certainty: 'exact',
        within: 'checkout',
        text: TREE['src/checkout.ts'].split('\n')[1],
      },
      expect.objectContaining({ line: 3, certainty: 'possible', within: 'quote' }),
    ]);
  });

  test('puts first the possible uses in files that name the type, and then the nearest', async () => {
    const call = 'export const run = (one) => one.total();\n';
    const { ask } = open({
      'a/far.ts': call,
      'shop/cart.ts': 'export class Cart { total() {} }',
      'shop/near.ts': call,
      'z/naming.ts': `import { Cart } from '../shop/cart';\n${call}new Cart().total();`,
    });
    const { references } = await ask('refs', { symbol: 'Cart.total' });
    expect(references.map(({ file, certainty }) => `${certainty} ${file}`)).toEqual([
      'exact z/naming.ts',
      'possible z/naming.ts',
      'possible shop/near.ts',
      'possible a/far.ts',
    ]);
  });

  describe('after a rename', () => {
    const renamed = open({
      'cart.ts': 'export class Cart { sum() {} }\nexport function rounded() {}\nround();',
      'shop.ts': "import { Cart, round } from './cart';\nnew Cart().total();\nround();",
      'other.ts': 'export const run = (order) => order.total();',
    });

    test.each([
      ['round', ['cart.ts:3', 'shop.ts:1', 'shop.ts:3']],
      ['total', ['other.ts:1', 'shop.ts:2']],
      ['Cart.total', ['other.ts:1', 'shop.ts:2']],
    ])('lists what still uses %s', async (symbol, places) => {
      const { definition, references } = await renamed.ask('refs', { symbol });
      expect(definition).toBeNull();
      expect(references.map(({ file, line }) => `${file}:${line}`)).toEqual(places);
      expect(await renamed.text('refs', { symbol })).toContain(
        `No definition of "${symbol}" was found`,
      );
    });

    test('a type that is not there is still an error', () =>
      expect(renamed.ask('refs', { symbol: 'Card.total' })).rejects.toThrow('no definition'));
  });

  test('lists the candidates of an ambiguous name, and no references', async () => {
    expect(await shop.ask('refs', { symbol: 'total' })).not.toHaveProperty('references');
    expect(await shop.text('refs', { symbol: 'total' })).toMatch(
      /2 definitions[^]*cart.ts:2.*Priced.total[^]*cart.ts:6/,
    );
  });

  test('says what was not searched when it finds no use', async () => {
    expect(await shop.text('refs', { symbol: 'unused' })).toMatch(
      /No use\. Not searched: most names in strings/,
    );
  });

  test('links a name from outside to its locked package', async () => {
    expect(await shop.ask('refs', { symbol: 'money.round' })).toMatchObject({
      definition: null,
      outside: [
        { name: 'money.round', packages: [{ ecosystem: 'npm', name: 'money', version: '2.1.0' }] },
      ],
      references: [
        { line: 1, kind: 'import' },
        { line: 8, kind: 'call', certainty: 'exact' },
      ],
    });
    expect(await shop.text('refs', { symbol: 'round' })).toContain('money@2.1.0');
  });

  test.each([
    ['chekout', 'there is no definition "chekout"', 'did you mean "checkout"?'],
    ['Basket.quote', 'there is no definition "Basket.quote"', 'did you mean "quote"?'],
    [
      'src/cart.ts:8',
      'src/cart.ts:8 names no definition',
      'it is inside Cart.total, which is src/cart.ts:6',
    ],
    ['src/cart.ts:1', 'src/cart.ts:1 names no definition', 'run "codegenie outline src/cart.ts"'],
    ['src/kart.ts:1', 'there is no file "src/kart.ts"', 'did you mean "src/cart.ts"?'],
    [
      'test/fixtures/a.ts:1',
      'the symbols of test/fixtures/a.ts are not read',
      expect.stringContaining('roles.main'),
    ],
  ])('refuses %s', (symbol, message, hint) =>
    expect(shop.ask('refs', { symbol })).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message,
      hint,
    }),
  );

  test('reads a file that has a NUL in a string', async () => {
    const { ask } = open({
      'A.java': 'class A { void run() {} }',
      'B.java': 'class B { String s = "\0";\nvoid b(A a) { a.run(); } }',
    });
    expect((await ask('refs', { symbol: 'run' })).references).toMatchObject([
      { file: 'B.java', line: 2 },
    ]);
  });

  test('names the files that could hide a use, and no others', async () => {
    const { ask, text } = open({
      'A.java': 'class A { void run() {} }',
      'B.scala': 'class B',
      'c.swift': 'class C {}',
      'D.java': 'class D { void other() { int = ; } }',
    });
    expect((await ask('refs', { symbol: 'run' })).gaps).toMatchObject([{ language: 'Scala' }]);
    expect(await text('refs', { symbol: 'run' })).toContain(
      'No use in the files that could be read',
    );
    expect((await ask('outline', { path: 'D.java' })).gaps).toMatchObject([
      { file: 'D.java', line: 1 },
    ]);
    await expect(ask('refs', { symbol: 'walk' })).rejects.toMatchObject({
      message: expect.stringContaining('not known'),
    });
    await expect(ask('outline', { path: 'B.scala' })).rejects.toMatchObject({
      gaps: [{ language: 'Scala' }],
    });
  });
});

describe('where', () => {
  test('gives a definition with its documentation, its relatives and its re-exports', async () => {
    expect(await shop.ask('where', { symbol: 'Cart' })).toMatchObject({
      definitions: [
        {
          kind: 'class',
          line: 4,
          documentation: 'What is being bought.',
          extends: [{ name: 'Priced', line: 2 }],
        },
      ],
      exports: [{ file: 'src/cart.ts' }, { file: 'src/index.ts', kind: 're-export' }],
    });
    expect(await shop.text('where', { symbol: 'Priced.total' })).toContain(
      'overridden by Cart.total, src/cart.ts:6',
    );
    expect(await shop.text('where', { symbol: '#sum' })).toContain('#sum(): number');
  });

  test('prints the source, with secrets masked and code left alone', async () => {
    const [{ source }] = (await shop.ask('where', { symbol: 'Cart.total', source: true }))
      .definitions;
    expect(source).toBe(`  total(): number {
    const password = ***, key = '***';
    return round(this.#sum(), send({ token: token }));
  }`);
    const { text } = open({
      'a.py': 'def a():\n    send(auth=self.auth, token=None, password=hunter2)',
    });
    expect(await text('where', { symbol: 'a', source: true })).toContain(
      'send(auth=self.auth, token=None, password=***)',
    );
  });
});

describe('calls', () => {
  test('gives callers to a depth, and opens each once', async () => {
    expect((await shop.ask('calls', { symbol: '#sum', depth: 9 })).calls).toMatchObject([
      {
        name: 'Cart.total',
        lines: [8],
        calls: [
          {
            name: 'checkout',
            calls: [{ name: 'main', calls: [{ name: 'src/checkout.ts', definition: null }] }],
          },
          { name: 'quote', certainty: 'possible', calls: [] },
        ],
      },
      { name: 'Cart.#sum' },
    ]);
    expect(await shop.text('calls', { symbol: 'unused' })).toContain('No call. Not searched: ');
  });

  test('gives callees, with those from outside apart', async () => {
    const text = await shop.text('calls', { symbol: 'Cart.total', callees: true });
    expect(text).toMatch(/Cart.#sum.*src\/cart.ts:8[^]*From outside[^]*money.round/);
  });

  test('gives the shortest path, or says that it found none', async () => {
    const path = async (symbol: string, to: string) =>
      (await shop.ask('calls', { symbol, to })).path?.map(({ name }) => name);
    expect(await path('main', '#sum')).toEqual(['checkout', 'Cart.total', 'Cart.#sum']);
    expect(await path('main', 'Cart')).toEqual(['checkout', 'Cart.constructor']);
    expect(await shop.text('calls', { symbol: 'quote', to: '#sum' })).toMatch(
      /Cart.total.*possible/,
    );
    expect(await shop.text('calls', { symbol: 'main', to: 'unused' })).toContain('cannot be seen');
    expect(await shop.ask('calls', { symbol: 'main', to: 'total' })).toMatchObject({
      symbol: 'total',
      candidates: [{}, {}],
    });
    await expect(shop.ask('calls', { symbol: 'main', to: 'a', depth: 1 })).rejects.toMatchObject({
      code: 'BAD_USAGE',
    });
  });
});

test.each([{ symbol: ' ' }, { symbol: 'main', depth: 101 }])('calls refuses %j', (input) =>
  expect(shop.ask('calls', input)).rejects.toMatchObject({ code: 'BAD_USAGE' }),
);

test('outline gives signatures and no bodies, of a file or a folder', async () => {
  const text = await shop.text('outline', { path: 'src' });
  expect(text).toMatch(
    /src\/cart.ts[^]*4 .*class Cart implements Priced[^]*6 \| +total\(\): number\n[^]*src\/checkout.ts/,
  );
  expect(text).not.toMatch(/return|hunter2/);
  expect(await shop.text('outline', { path: 'src/cart.ts', exported: true })).not.toContain(
    'unused',
  );
});

test('no stored symbol holds a secret', async () => {
  const { ask, out } = open({
    'a.ts': `/** Use ${TOKEN} */\nexport type Key = '${TOKEN}';\nit('${TOKEN}', () => {});`,
  });
  expect(JSON.stringify(await ask('outline', { path: '.' }))).toContain("type Key = '***'");
  expect(JSON.stringify(readTree(out))).not.toContain(TOKEN);
});

test('a damaged shard is made again', async () => {
  const { ask, out } = open(TREE);
  const before = await ask('refs', { symbol: 'Cart' });
  const shards = join(out, 'cache/shards');
  for (const name of readdirSync(shards)) writeFileSync(join(shards, name), '[]');
  expect(await ask('refs', { symbol: 'Cart' })).toEqual(before);
});

test('after any edits, cached answers equal uncached ones', async () => {
  const dice = seededDice();
  const any = () => dice(12);
  const languages: [(n: number) => string, (n: number) => string][] = [
    [
      (n) => `web/u${n}.ts`,
      (n) =>
        `import { U${any()} as V } from '${dice(2) ? '@' : '.'}/u${any()}';\nexport * from './u${any()}';\nexport class U${n} { next() { return new V(); } run() { this.next().run(); } }`,
    ],
    [
      (n) => `py/u${n}.py`,
      (n) =>
        `from u${any()} import *\nclass U${n}(U${any()}):\n    def run(self): U${any()}().run()`,
    ],
    [
      (n) => `go/p${n % 2}/u${n}.go`,
      (n) =>
        `package p${n % 2}\nimport "m/p${dice(2)}"\ntype U${n} struct{ p0.U${any()} }\nfunc (u U${any()}) run() { U${any()}{}.run() }`,
    ],
    [
      (n) => `java/U${n}.java`,
      (n) =>
        `package p${dice(2)};\nimport p0.*;\nclass U${n} extends U${any()} { U${any()} next; void run() { next.run(); } }`,
    ],
  ];
  const settings = {
    'web/tsconfig.json': ['{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }', '{}'],
    'go/go.mod': ['module m\n', 'module other\n'],
    '.codegenie/config.yaml': ['', 'roles: { fixture: ["**/*1.*"] }\n'],
  };
  const cached = open(
    Object.fromEntries([
      ...languages.flatMap(([pathOf, codeOf]) =>
        Array.from({ length: 12 }, (_, n) => [pathOf(n), codeOf(n)]),
      ),
      // Enough files for several batches.
      ...Array.from({ length: 200 }, (_, n) => [`${'hks'[n % 3]}/f${n}.go`, 'package f\n']),
      ...Object.entries(settings).map(([path, [text]]) => [path, text]),
    ]),
  );
  const uncached = openRepository(cached.root, {
    cache: false,
    out: makeFolder(),
    home: makeFolder(),
  });
  const repository = openRepository(cached.root, { out: cached.out, home: makeFolder() });
  async function allOf(from: typeof repository) {
    const symbols = symbolsOf(await from.know(['symbols']));
    return symbols.files
      .flatMap((file) => symbols.definedIn(file))
      .map((one) => [one, symbols.references(one)]);
  }
  for (let round = 0; round < faultRounds(10); round += 1) {
    for (let count = 0; count <= round % 4; count += 1) {
      const [pathOf, codeOf] = languages[dice(languages.length)];
      const unit = any();
      const [setting, texts] = Object.entries(settings)[dice(3)];
      [
        () => writeFiles(cached.root, { [pathOf(unit)]: '\n'.repeat(dice(3)) + codeOf(unit) }),
        () => writeFiles(cached.root, { [pathOf(unit)]: codeOf(unit).slice(0, -dice(30) - 1) }),
        () => writeFiles(cached.root, { [setting]: texts[dice(2)] }),
        () => rmSync(join(cached.root, pathOf(unit)), { force: true }),
      ][dice(4)]();
    }
    const expected = await allOf(uncached);
    expect(expected.flatMap(([, references]) => references).length).toBeGreaterThan(50);
    expect(await allOf(repository)).toEqual(expected);
  }
}, 600_000);

describe('what cannot be seen for sure', () => {
  const { ask, text } = open({
    'src/lib.rs': `struct Id;
impl Id { fn show(&self) {} }
impl From<u8> for Id { fn from(_: u8) -> Id { Id } }
macro_rules! key { ($name:ident) => { impl $name { fn raw(&self) { self.inner() } } } }
fn run(id: Id) {
  id.show();
  other::make().show();
  Id::from(1);
}`,
    'Home.cs': `class Home : Controller { public void Edit() {} void Go() { Edit(); } }
class File : IDisposable { public void Open() {} void Go() { Open(); } }`,
  });

  test("calls keeps a caller's possible lines beside its exact ones", async () => {
    expect((await ask('calls', { symbol: 'show' })).calls).toMatchObject([
      { name: 'run', lines: [6], certainty: 'exact' },
      { name: 'run', lines: [7], certainty: 'possible' },
    ]);
  });

  test.each([
    { symbol: 'Id.from', isSaid: true },
    { symbol: 'Home.Edit', isSaid: true },
    { symbol: 'Id.show', isSaid: false },
    { symbol: 'File.Open', isSaid: false },
  ])('says that $symbol may have unseen callers: $isSaid', async ({ symbol, isSaid }) => {
    for (const name of ['refs', 'calls'])
      expect((await text(name, { symbol })).includes('Not searched: where')).toBe(isSaid);
  });

  test('where points to the macro that may define a name', async () => {
    await expect(ask('where', { symbol: 'raw' })).rejects.toThrow(
      'a macro may define it, at src/lib.rs:4',
    );
    await expect(ask('where', { symbol: 'inner' })).rejects.toThrow('no definition');
  });
});
