import { deepStrictEqual } from 'node:assert';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { readWithLibrary } from '../src/yaml/library';
import { readByLines } from '../src/yaml/line-reader';
import { mutated } from './mutations';

const RUNS = 3000;

const WORDS = [
  ...'a b key on no ~ null True FALSE 0 -0 +1 3.10 0640 0o17 0x1F 1e3 1. .5 1_0 .inf -.Inf .NaN'.split(
    ' ',
  ),
  ...'a:b a#b -a ?a :a a, a] http://h/p@1(x) é 😀 __proto__ <<a ---a it\'s a"b \\'.split(' '),
  'two words',
  '^1 || >=2',
  'a\u00a0',
];
const QUOTED = ["''", '""', "'it''s'", '"a\\"b\\\\"', '"\\u00e9\\n"', "'a: #b'", '"<<"', "'\t'"];
const PIECES = [
  ...'\n\t -:?#,[]{}|>\'"&*!%@`\\+.\u00a0\u0085\u2028',
  ...[
    '  ',
    '\n\n',
    '\n ',
    '\n  ',
    ': ',
    '- ',
    '? ',
    ' #',
    '\n#',
    '\n  # c\n',
    '\n---\n',
    '\n...\n',
    '<<',
  ],
];

const word = fc.constantFrom(...WORDS);
const scalar = fc.oneof(word, word, fc.constantFrom(...QUOTED));

const data = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(word, fc.integer(), fc.boolean(), fc.constant(null), fc.string({ maxLength: 5 })),
    fc.array(fc.oneof(word, fc.constant('')), { maxLength: 4 }).map((lines) => lines.join('\n')),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(word, tie('value'), { maxKeys: 4 }),
  ),
})).value;

const layout = fc.record({
  indent: fc.integer({ min: 1, max: 4 }),
  indentSeq: fc.boolean(),
  blockQuote: fc.constantFrom('literal' as const, 'folded' as const),
  collectionStyle: fc.constantFrom('any' as const, 'block' as const, 'flow' as const),
  singleQuote: fc.boolean(),
});

const toolWritten = fc
  .array(fc.tuple(data, layout), { minLength: 1, maxLength: 2 })
  .map((documents) => documents.map(([value, style]) => stringify(value, style)).join('---\n'));

const inline = fc.oneof(
  scalar,
  fc.constantFrom('', '', '|', '|-', '>', '>-'),
  fc.array(scalar, { maxLength: 2 }).map((items) => `[${items.join(', ')}]`),
  fc.tuple(scalar, scalar).map(([key, value]) => `{${key}: [${value}], z: ${value} }`),
);

const line = fc
  .tuple(
    fc.constantFrom('', '', '', ' ', '  ', '  ', '    '),
    fc.constantFrom('', '', '', '', '- ', '- ', '-', '- - ', '-   ', '? ', ': ', '#'),
    fc.oneof(
      scalar.map((key) => `${key}: `),
      fc.constantFrom('', 'k: '),
    ),
    inline,
    fc.constantFrom('', '', '', ' ', ' # note', '\n', '\n# note', '\n   # note', '\n  '),
  )
  .map((parts) => parts.join(''));

const looseLines = fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join('\n'));

const workflow = fc.constant(`# pipeline
on:
  push: {branches: [main, 'v*']}
jobs:
  ? long
  : needs:
    - a
    -
      b: "c"
  steps:
    - run: | # script
        make

          # all
      if: >-
        a
        b
    - env:
        [x]
`);

describe('whenever the line reader answers, the library gives the same tree', () => {
  test.each([
    { texts: 'written by a tool', source: toolWritten, share: 0.5 },
    { texts: 'written by a tool, then damaged', source: mutated(toolWritten, PIECES), share: 0.1 },
    { texts: 'made of loose lines', source: looseLines, share: 0.1 },
    { texts: 'made of damaged lines', source: mutated(looseLines, PIECES), share: 0.05 },
    { texts: 'cut from a workflow', source: mutated(workflow, PIECES), share: 0.1 },
  ])('on texts $texts', ({ source, share }) => {
    let answered = 0;
    const agreement = fc.property(source, fc.boolean(), (text, uniqueKeys) => {
      const documents = readByLines(text, { uniqueKeys });
      if (documents === undefined) return;
      answered++;
      deepStrictEqual(documents, readWithLibrary(text, { uniqueKeys }));
    });
    fc.assert(agreement, { seed: 1, numRuns: RUNS });
    expect(answered / RUNS).toBeGreaterThan(share);
  });
});
