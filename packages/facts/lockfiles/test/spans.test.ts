import { fixturesIn, SAVED_AS } from '@codegenie/testing';
import { findSpans, inMemory } from '../src';

const textAt = (files, { file, start, end, encoding }) =>
  new TextDecoder(encoding).decode(Buffer.from(files[file]).subarray(start, end));

function edited(files, { file, start, end }, text: string) {
  const bytes = Buffer.from(files[file]);
  return {
    ...files,
    [file]: Buffer.concat([bytes.subarray(0, start), Buffer.from(text), bytes.subarray(end)]),
  };
}

async function spelled(files) {
  const { ranges, versions } = await findSpans(inMemory(files));
  return [...ranges, ...versions].map((one) => ({
    name: one.name,
    text: 'range' in one ? one.range : one.version,
    found: one.span && textAt(files, one.span),
    at: one.span && `${one.span.file}:${one.span.line}`,
  }));
}

const FIXTURES = fixturesIn('dependencies');

describe.each(FIXTURES)('$name', ({ files }) => {
  test('each span holds its text, however the files were saved', async () => {
    const plain = await spelled(files);
    expect(plain.filter(({ text, found }) => found !== null && found !== text)).toEqual([]);
    for (const { save } of SAVED_AS) expect(await spelled(save(files))).toEqual(plain);
  });

  test('an edit of a span changes that range', async () => {
    const { ranges } = await findSpans(inMemory(files));
    for (const { file, line, project, range, span } of ranges.filter((one) => one.span)) {
      const next = range.replace(/\d+(?=\D*$)/, '987');
      const after = await findSpans(inMemory(edited(files, span, next)));
      expect(after.ranges).toContainEqual(
        expect.objectContaining({ file, line, project, range: next }),
      );
    }
  });
});

test('only what is put together from parts has no span', async () => {
  const all = (await Promise.all(FIXTURES.map(({ files }) => spelled(files)))).flat();
  const missing = all
    .filter(({ found }) => found === null)
    .map(({ name, text }) => `${name} ${text}`);
  expect([...new Set(missing)].sort()).toEqual(['zq-money >= 4, < 5']);
});

test('only the packages that are wanted are located', async () => {
  const files = inMemory({ 'requirements.txt': 'a==1\nb==2\n' });
  const { ranges } = await findSpans(files, (_ecosystem, name) => name === 'b');
  expect(ranges).toMatchObject([
    { ecosystem: 'pypi', name: 'b', range: '==2', span: { start: 6 } },
  ]);
});

test('offsets count the bytes of a mark, of CRLF and of what is not ASCII', async () => {
  const text = '\ufeff# caf\u00e9\r\nflask==1.0  # was ==1.0\r\n';
  const spanIn = async (bytes) =>
    (await findSpans(inMemory({ 'requirements.txt': bytes }))).ranges[0].span;
  expect(await spanIn(text)).toMatchObject({ start: 17, end: 22, encoding: 'utf-8' });
  const wide = Buffer.from(text, 'utf16le');
  expect(await spanIn(wide)).toMatchObject({ start: 28, end: 38, encoding: 'utf-16le' });
  expect(await spanIn(wide.swap16())).toMatchObject({ start: 28, end: 38, encoding: 'utf-16be' });
});

test('on one line, a range is told by its name, or else has no span', async () => {
  const manifest = JSON.stringify({
    version: '1.0.0',
    dependencies: { 'x-a': '1.0.0', a: '1.0.0', b: '^2' },
    peerDependencies: { b: '^2' },
  });
  const { ranges } = await findSpans(inMemory({ 'package.json': manifest }));
  expect(ranges.map(({ span }) => span && manifest.slice(span.start - 7, span.start))).toEqual([
    '"x-a":"',
    '","a":"',
    null,
  ]);
});
