import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fc from 'fast-check';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { collect } from '../src';
import { artifactOf, moveClock, project } from './project';

afterEach(() => jest.restoreAllMocks());

const PATHS = ['a.js', 'src/b.ts', 'src/tool', 'lib/c.py', 'vendor/d.js', 'package.json'];
/** All of one size, and each gives other facts. */
const TEXTS = [
  '#!/bin/sh\nls\n',
  '#!/bin/node\n1',
  'a\nb\nc\nd\ne\nf\ng',
  '{"name":"a"}\n',
  '{"name":"b"}\n',
];
const RULES = {
  '.gitignore': ['', 'src/\n', '*.js\n', '*\n!*/\n!*.ts\n'],
  'src/.gitignore': ['', 'tool\n'],
  '.gitattributes': ['', '*.js linguist-vendored\n', 'vendor/** -linguist-vendored\n'],
  '.codegenie/config.yaml': ['', 'exclude: [lib]\n', 'roles: { fixture: [src] }\n'],
};
const MTIME = new Date(1e12);

const path = fc.constantFrom(...PATHS);
const rules = Object.entries(RULES).flatMap(([file, texts]) =>
  texts.map((text) => ({ kind: 'write' as const, file, text })),
);
const write = fc.record({
  kind: fc.constant('write' as const),
  file: path,
  text: fc.constantFrom(...TEXTS),
});
const edit = fc.oneof(
  { weight: 3, arbitrary: write },
  { weight: 2, arbitrary: fc.constantFrom(...rules) },
  fc.record({ kind: fc.constant('rename' as const), file: path, to: path }),
  fc.record({ kind: fc.constant('delete' as const), file: path }),
);

function apply(root: string, change: typeof edit extends fc.Arbitrary<infer Edit> ? Edit : never) {
  const file = join(root, change.file);
  if (change.kind === 'write') {
    writeFiles(root, { [change.file]: change.text });
    fs.utimesSync(file, MTIME, MTIME);
  } else if (change.kind === 'delete') fs.rmSync(file, { force: true });
  else if (fs.existsSync(file)) {
    fs.mkdirSync(dirname(join(root, change.to)), { recursive: true });
    fs.renameSync(file, join(root, change.to));
  }
}

test.each([
  { where: 'a repository', make: makeRepository, aheadMs: 0 },
  { where: 'a repository whose files are in the stat memo', make: makeRepository, aheadMs: 10_000 },
  { where: 'a plain folder whose files are in the stat memo', make: makeFolder, aheadMs: 10_000 },
])('after any edits in $where, cached output equals uncached', async ({ make, aheadMs }) => {
  moveClock(aheadMs);
  const generatedAt = new Date(0);
  const property = fc.asyncProperty(
    fc.array(edit, { minLength: 4, maxLength: 8 }),
    async (edits) => {
      const { root, run } = project({ 'a.js': '', 'src/b.ts': '' }, make);
      for (const file of PATHS) apply(root, { kind: 'write', file, text: TEXTS[0] });
      const out = makeFolder();
      await run({ generatedAt });
      for (const change of edits) {
        // A moved clock waives the window that covers coarse file times, so one tick has to pass.
        await sleep(aheadMs > 0 ? 12 : 0);
        apply(root, change);
        const cached = artifactOf(await run({ generatedAt }));
        expect(cached).toEqual(artifactOf(await run({ generatedAt, out, cache: false })));
      }
    },
  );
  await fc.assert(property, { seed: 20_240 + aheadMs, numRuns: 6 });
});

test('calls at one moment share a listing, and no other call does', async () => {
  const { root, options } = project({ 'a.js': '' }, makeFolder);
  const filesAt = async (moment?: object, folder = root) =>
    (await collect(folder, { ...options, moment, only: ['ownership'] })).files;
  const moment = {};
  await filesAt(moment);
  writeFiles(root, { 'b.js': '' });
  expect(await filesAt(moment)).toEqual(['a.js']);
  expect(await filesAt({})).toEqual(['a.js', 'b.js']);
  expect(await filesAt()).toEqual(['a.js', 'b.js']);
  expect(await filesAt(moment, makeFolder({ 'c.js': '' }))).toEqual(['c.js']);
});
