import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { bareHex, contentDigest, identityDigest, treeDigest } from '../src';

const counting = (length) => Buffer.from(Array.from({ length }, (_, index) => index % 251));

test('gives the published digests', () => {
  expect(contentDigest('')).toBe(
    'blake3:af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262',
  );
  expect(contentDigest('abc')).toBe(
    'blake3:6437b3ac38465133ffb63b75273a8db548c558465d79db03fd359c6cd5bd9d85',
  );
  expect(bareHex(identityDigest('abc'))).toBe(
    'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
  );
});

test.each([0, 511, 512, 513, 5000])(
  'SHA-256 of %d bytes is the same on both sides of the bulk limit',
  (length) => {
    const bytes = counting(length);
    expect(identityDigest(bytes)).toBe(
      `sha256:${createHash('sha256').update(bytes).digest('hex')}`,
    );
  },
);

test.each([contentDigest, identityDigest])('%p of pieces is that of the whole', (digest) => {
  const pieces = ['é', '', counting(2 ** 20 + 1), '😀'];
  expect(digest(pieces.values())).toBe(
    digest(Buffer.concat(pieces.map((one) => Buffer.from(one)))),
  );
  expect(digest([])).toBe(digest(''));
});

test('BLAKE3 is the same without WebAssembly', async () => {
  const inputs = [0, 1, 1023, 1024, 1025, 2 ** 20, 2 ** 21 + 7].map(counting);
  const withWasm = inputs.map((bytes) => contentDigest(bytes));
  expect(require.cache[require.resolve('blake3-wasm')]).toBeDefined();
  const refuse = jest.fn(() => {
    throw new ReferenceError('WebAssembly is not defined');
  });
  jest.resetModules();
  jest.doMock('blake3-wasm', refuse);
  const fallback = await import('../src');
  expect(inputs.map((bytes) => fallback.contentDigest(bytes))).toEqual(withWasm);
  expect(refuse).toHaveBeenCalledTimes(1);
});

describe('treeDigest', () => {
  const digestOf = (files) => treeDigest(files.map(([path, text]) => [path, Buffer.from(text)]));

  test('follows its documented framing', () => {
    const stream = Buffer.from('\0\0\0\0\0\0\0\x01a\0\0\0\0\0\0\0\x02hi');
    expect(digestOf([['a', 'hi']])).toBe(createHash('sha256').update(stream).digest('hex'));
  });

  test('tells apart trees whose bytes run together', () => {
    const trees = [
      [['ab', 'c']],
      [['a', 'bc']],
      [
        ['a', ''],
        ['bc', ''],
      ],
      [['abc', '']],
      [],
    ];
    expect(new Set(trees.map(digestOf)).size).toBe(trees.length);
  });

  test('ignores order', () => {
    const files = fc.uniqueArray(fc.tuple(fc.string(), fc.string()), {
      selector: ([path]) => path,
    });
    fc.assert(
      fc.property(files, (tree) => digestOf(tree) === digestOf(tree.toReversed())),
      { seed: 1 },
    );
  });
});
