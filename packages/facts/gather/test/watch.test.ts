import { makeFolder, makeRepository, until, writeFiles } from '@codegenie/testing';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { watch } from '../src';

test('keeps the artifact current, outlives a broken config, and records only what changed', async () => {
  const root = makeRepository({ 'a.js': 'a;\n' });
  const events = new EventEmitter();
  const stop = new AbortController();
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

describe('does not keep waking itself', () => {
  /** Every look reads the user's config, so the number of those reads is the number of looks. */
  async function looksAfter(root: string, change: () => void, logger?) {
    const home = makeFolder({ '.codegenie/config.yaml': '' });
    const stop = new AbortController();
    const onReport = jest.fn();
    const watching = watch(root, {
      home,
      logger,
      signal: stop.signal,
      onReport,
      onError: jest.fn(),
    });
    await until(() => onReport.mock.calls.length > 0);
    await sleep(500);
    change();
    const opened = jest.spyOn(fs, 'openSync');
    const looks = () =>
      opened.mock.calls.filter(([path]) => `${path}`.endsWith('config.yaml')).length;
    let isQuiet = false;
    let before = 0;
    for (let tries = 0; tries < 8 && !isQuiet; tries += 1) {
      await sleep(1000);
      [isQuiet, before] = [before > 0 && looks() === before, looks()];
    }
    opened.mockRestore();
    stop.abort();
    await watching;
    return { isQuiet, reports: onReport.mock.calls.length };
  }

  test('once its output is deleted and made again', async () => {
    const root = makeRepository({ 'a.js': 'a;\n' });
    const remove = () => fs.rmSync(join(root, '.codegenie/context'), { recursive: true });
    expect(await looksAfter(root, remove)).toMatchObject({ isQuiet: true });
    expect(fs.existsSync(join(root, '.codegenie/context/repo-context.yaml'))).toBe(true);
  });

  test('through a log inside the repository', async () => {
    const root = makeRepository({ 'a.js': 'a;\n', 'nohup.out': 'start\n' });
    const write = (event: string) => fs.appendFileSync(join(root, 'nohup.out'), `${event}\n`);
    const logger = { debug: jest.fn(), info: write, warn: write, error: write };
    const edit = () => writeFiles(root, { 'b.py': 'b = 1\n' });
    expect(await looksAfter(root, edit, logger)).toEqual({ isQuiet: true, reports: 2 });
    expect(logger.debug.mock.calls.filter(([, { key }]) => key === 'exclude')).toHaveLength(2);
  });
});

test('a first gather that fails ends it', async () => {
  await expect(
    watch(join(makeFolder(), 'gone'), { onReport: jest.fn(), onError: jest.fn() }),
  ).rejects.toMatchObject({ code: 'PATH_NOT_FOUND' });
});
