import { at, parseYaml, parseYamlDocuments, textsOf, toPlain } from '../src';
import { parsePlainYaml } from '../src/plain-yaml';
import { linesOf, problemOf, valueOf } from './outcomes';

const read = (text: string) => valueOf(parseYaml(text));

describe.each([
  { by: 'the line reader', tail: '' },
  { by: 'the library', tail: '...\n' },
])('read by $by', ({ tail }) => {
  test('a value has the line of its key, and an item its own', () => {
    const text = '# top\r\na:\r\n\r\n  - x\r\n  -\r\n    b: |\r\n      y\r\nc: [1]\r\n';
    expect(linesOf(read(`\ufeff${text}${tail}`))).toEqual({
      a: 2,
      'a.0': 4,
      'a.1': 6,
      'a.1.b': 6,
      c: 8,
      'c.0': 8,
    });
  });

  test('scalars follow the core schema and keep their spelling', () => {
    const root = read(`on: [3.10, 0640, 1.0, no, 2024-01-01, "1", True]\n${tail}`);
    expect(toPlain(root)).toEqual({ on: [3.1, 640, 1, 'no', '2024-01-01', '1', true] });
    expect(textsOf(at(root, 'on')).join(' ')).toBe('3.10 0640 1.0 no 2024-01-01 1 True');
  });

  test('the last duplicate wins unless keys must be unique', () => {
    const text = `a: 1\nb: 2\na: 3\n${tail}`;
    expect(at(read(text), 'a')).toMatchObject({ value: 3, line: 3 });
    expect(problemOf(parseYaml(text, { uniqueKeys: true }))).toMatchObject({
      code: 'DUPLICATE_KEY',
      line: 3,
    });
  });

  test('empty documents are left out', () => {
    const text = `---\na: 1\n---\n# none\n---\nb: 2\n---\n${tail}`;
    expect(valueOf(parseYamlDocuments(text)).map((node) => linesOf(node))).toEqual([
      { a: 2 },
      { b: 6 },
    ]);
    expect(problemOf(parseYaml(text))).toMatchObject({ code: 'BAD_SYNTAX', line: 6 });
    expect(problemOf(parseYaml(`---\n${tail}`))?.code).toBe('EMPTY_FILE');
  });
});

test('an own key wins over a merge, and an earlier merge over a later one', () => {
  const text =
    'x: &x {a: 1, b: 1}\ny: &y {b: 2, c: 2, d: 2}\nz:\n  a: 0\n  <<: [*x, *y]\n  d: 0\nw: *x';
  const root = valueOf(parseYaml(text, { uniqueKeys: true }));
  expect(toPlain(at(root, 'z'))).toEqual({ a: 0, b: 1, c: 2, d: 0 });
  expect(linesOf(root)).toMatchObject({ 'z.b': 1, 'z.c': 2, 'z.d': 6, w: 7, 'w.a': 1 });
});

test.each([
  { text: '"<<": {a: 1}', plain: { '<<': { a: 1 } } },
  { text: '<<: 1', plain: { '<<': 1 } },
  { text: '- &a [&a 1]\n- *a', plain: [[1], 1] },
  { text: '- &k key\n- *k : 1', plain: ['key', { key: 1 }] },
  { text: 'a: [b: 1, {c}]', plain: { a: [{ b: 1 }, { c: null }] } },
  { text: 'a: {{ name }}', plain: { a: { '{ name }': null } } },
  {
    text: '%YAML 1.1\n---\non: [yes, !!str 1, !!binary aGk=]',
    plain: { on: ['yes', '1', 'aGk='] },
  },
])('reads $text', ({ text, plain }) => {
  expect(toPlain(read(text))).toEqual(plain);
});

test('keeps custom tags only', () => {
  const root = read('a: !reference [.setup, script]\nb: !Ref name\nc: !!str x');
  expect(['a', 'b', 'c'].map((key) => at(root, key)?.tag)).toEqual([
    '!reference',
    '!Ref',
    undefined,
  ]);
});

test.each([
  { when: 'an alias has no anchor', text: 'a: 1\nb: *c' },
  { when: 'an alias is inside its anchor', text: 'a: &a\n  b: *a' },
  { when: 'a tab indents', text: 'a:\n\tb: 1' },
  { when: 'a bracket closes nothing', text: '[a]\n]' },
])('names the line when $when', ({ text }) => {
  expect(problemOf(parseYaml(text))).toMatchObject({ code: 'BAD_SYNTAX', line: 2 });
});

describe('aliases', () => {
  const chain = (length: number, wrap: (alias: string) => string) =>
    ['- &a0 x', ...Array.from({ length }, (_, n) => `- &a${n + 1} ${wrap(`*a${n}`)}`)].join('\n');

  test('may number in the hundreds', () => {
    const jobs = Array.from({ length: 800 }, (_, n) => `job${n}: {<<: *base}`);
    const root = read([`base: &base {script: [${'make, '.repeat(100)}]}`, ...jobs].join('\n'));
    expect(textsOf(at(root, 'job799', 'script'))).toHaveLength(100);
  });

  test.each([
    { how: 'multiply', text: chain(40, (a) => `[${a}, ${a}]`), code: 'TOO_MANY_ALIASES' },
    {
      how: 'repeat a long text',
      text: `- &a ${'x'.repeat(99_999)}${'\n- *a'.repeat(999)}`,
      code: 'TOO_MANY_ALIASES',
    },
    { how: 'nest', text: chain(300, (a) => `[${a}]`), code: 'TOO_DEEP' },
  ])('are refused when they $how', ({ text, code }) => {
    expect(problemOf(parseYaml(text))?.code).toBe(code);
  });
});

describe('parsePlainYaml', () => {
  test('reads what pnpm writes', () => {
    const text = `packages:
  '@a/b@1.0.0':
    resolution: {integrity: sha512-a+b/c==, tarball: https://example.test/b.tgz}
    engines: {node: ^18 || >=20}
    deprecated: |-
      Use c.
  ? c@1.0.0(d@2.0.0)
  : dependencies:
      d: 2.0.0
  d@2.0.0: {}
`;
    expect(parsePlainYaml(text)).toEqual(read(`${text}...`));
  });

  test.each(['', 'a: &a 1', 'a: b\n  c', 'a: [\n]', 'a: 1\n---\nb: 2', 'a: "x'])(
    'leaves %j alone',
    (text) => {
      expect(parsePlainYaml(text)).toBeUndefined();
    },
  );
});

test('only YAML that needs the library loads it', () => {
  jest.isolateModules(() => {
    const load = jest.fn(() => jest.requireActual<object>('yaml'));
    jest.doMock('yaml', load);
    const fresh = jest.requireActual<{ parseYaml: typeof parseYaml }>('../src');
    expect(fresh.parseYaml('a: 1').ok).toBe(true);
    expect(load).not.toHaveBeenCalled();
    expect(fresh.parseYaml('a: &a 1').ok).toBe(true);
    expect(load).toHaveBeenCalled();
    jest.dontMock('yaml');
  });
});
