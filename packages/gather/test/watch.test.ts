import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from '../src';

test('keeps the artifact current, outlives a broken config, and records only what changed', async () => {
  const [root, events, stop] = [
    makeRepository({ 'a.js': 'a;\n' }),
    new EventEmitter(),
    new AbortController(),
  ];
  const languagesAfter = async (files) => {
    const next = once(events, 'report');
    writeFiles(root, files);
    return Object.keys((await next)[0].envelope.probes.language_detection.language_stack.counts);
  };
  const watching = watch(root, {
    home: makeFolder(),
    signal: stop.signal,
    onReport: (report) => events.emit('report', report),
    onError: (error) => events.emit('problem', error),
  });
  expect(await languagesAfter({})).toEqual(['javascript']);
  expect(await languagesAfter({ 'new/deep/b.py': 'b = 1\n' })).toEqual(['javascript', 'python']);
  writeFiles(root, { 'a.js': 'a;\n' });
  await sleep(600);
  expect(fs.readdirSync(join(root, '.codegenie/context/runs'))).toHaveLength(2);
  const problem = once(events, 'problem');
  writeFiles(root, { '.codegenie/config.yaml': 'exclud: [new]' });
  expect(await problem).toMatchObject([{ code: 'CONFIG_UNKNOWN_KEY' }]);
  expect(await languagesAfter({ '.codegenie/config.yaml': 'exclude: [new]' })).toEqual([
    'javascript',
  ]);
  stop.abort();
  await watching;
});

test('a first gather that fails ends it', async () => {
  await expect(
    watch(join(makeFolder(), 'gone'), { onReport: jest.fn(), onError: jest.fn() }),
  ).rejects.toMatchObject({ code: 'PATH_NOT_FOUND' });
});
