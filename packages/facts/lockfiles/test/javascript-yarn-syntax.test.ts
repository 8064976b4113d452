import fc from 'fast-check';
import { readAnyLayout, readExactLayout } from '../src/javascript/yarn-syntax';

const SETTINGS = { seed: 1, numRuns: 500 };

const word = fc.string({ unit: fc.constantFrom(...'ab1@/^.-:#|> '), minLength: 1, maxLength: 8 });
const pairs = fc.array(fc.tuple(word, word), { maxLength: 3 });
const blocks = fc.array(
  fc.record({
    descriptors: fc.array(word, { minLength: 1, maxLength: 3 }),
    version: word,
    dependencies: pairs,
    optionalDependencies: pairs,
  }),
  { maxLength: 4 },
);

const quoted = (text) => `"${text}"`;
const quotedIfNeeded = (text) => (/^[a-z][^\s:]*$/.test(text) ? text : quoted(text));

function write(all, { indent = '  ', quote = quotedIfNeeded, end = '' } = {}) {
  const lines = all.flatMap((block) => [
    `${block.descriptors.map(quote).join(', ')}:`,
    `${indent}${quote('version')} ${quote(block.version)}`,
    ...['dependencies', 'optionalDependencies'].flatMap((section) => [
      `${indent}${quote(section)}:`,
      ...block[section].map((pair) => indent + indent + pair.map(quote).join(' ')),
    ]),
    '',
  ]);
  return lines.map((line) => line + end).join('\n');
}

test("both readers give back what is written in Yarn's layout", () => {
  fc.assert(
    fc.property(blocks, (all) => {
      expect(readExactLayout(write(all))).toMatchObject({ blocks: all });
      expect(readAnyLayout(write(all))).toEqual(readExactLayout(write(all)));
    }),
    SETTINGS,
  );
});

test.each([{ indent: '\t' }, { indent: '    ' }, { quote: quoted }, { end: ' # note' }])(
  'another layout gives the same: %j',
  (layout) => {
    fc.assert(
      fc.property(blocks, (all) => {
        const text = write(all, layout);
        expect(readExactLayout(text) ?? readAnyLayout(text)).toEqual(readExactLayout(write(all)));
      }),
      { ...SETTINGS, numRuns: 100 },
    );
  },
);

test('wherever the exact reader answers a damaged file, the other agrees', () => {
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', '  ', ...' \t\n":,#\\a'));
  fc.assert(
    fc.property(blocks, fc.array(edit, { minLength: 1, maxLength: 3 }), (all, edits) => {
      const text = edits.reduce((before, [place, length, insert]) => {
        const at = place % (before.length + 1);
        return before.slice(0, at) + insert + before.slice(at + length);
      }, write(all));
      const tolerant = readAnyLayout(text);
      expect(readExactLayout(text) ?? tolerant).toEqual(tolerant);
    }),
    { ...SETTINGS, numRuns: 3000 },
  );
});

test('both sides of a merge conflict are read', () => {
  const text = '<<<<<<< ours\na@1:\n  version "1"\n=======\na@2:\n  version "2"\n>>>>>>> theirs\n';
  expect(readAnyLayout(text)).toMatchObject({ blocks: [{ version: '1' }, { version: '2' }] });
});
