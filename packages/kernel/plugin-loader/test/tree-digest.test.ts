import { makeFolder, writeFiles } from '@codegenie/testing';
import fc from 'fast-check';
import { chmodSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { computePluginTreeDigest } from '../src';
import { digestOf } from './plugin-folder';

test('the order of writing, modes and times do not change the digest', () => {
  const path = fc
    .tuple(fc.constantFrom('', 'a/', 'a/b/', 'a-b/'), fc.stringMatching(/^[a-c.]{1,3}\.js$/))
    .map((parts) => parts.join(''));
  const file = fc.record({
    path,
    bytes: fc.uint8Array(),
    mode: fc.constantFrom(0o400, 0o644, 0o755),
    time: fc.nat(),
  });
  const property = fc.property(fc.uniqueArray(file, { selector: (one) => one.path }), (files) => {
    const plain = makeFolder(Object.fromEntries(files.map((one) => [one.path, one.bytes])));
    const varied = makeFolder();
    for (const one of files.toReversed()) {
      writeFiles(varied, { [one.path]: one.bytes });
      utimesSync(join(varied, one.path), one.time, one.time);
      chmodSync(join(varied, one.path), one.mode);
    }
    expect(digestOf(varied)).toBe(digestOf(plain));
  });
  fc.assert(property, { seed: 3, numRuns: 25 });
});

test('paths, line ends and the targets of links all count', () => {
  const linkedTo = (target) => {
    const folder = makeFolder({ a: '1', b: '2' });
    symlinkSync(target, join(folder, 'c'));
    return folder;
  };
  const trees = [
    { a: '1\n' },
    { a: '1\r\n' },
    { b: '1\n' },
    { 'x/a': '1\n' },
    { a: '1', b: '2', c: 'a' },
  ].map((files) => makeFolder(files));
  expect(new Set([...trees, linkedTo('a'), linkedTo('b')].map(digestOf)).size).toBe(7);
});

test('a folder that is not there has no digest', () => {
  expect(computePluginTreeDigest(join(makeFolder(), 'gone'))).toEqual({
    ok: false,
    problem: { kind: 'MissingPluginDirectory', plugin: 'gone' },
  });
});
