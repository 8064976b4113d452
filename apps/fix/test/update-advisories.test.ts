import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { makeFolder, osvRecord, until } from '@codegenie/testing';
import { ZipFile } from 'yazl';
import { showProgress } from '../src/output/download-progress';
import { runFix } from './run-fix';

let server;
let update;
let isStalling;

beforeEach(async () => {
  const made = new ZipFile();
  made.addBuffer(Buffer.from(JSON.stringify(osvRecord('A-1', 'left'))), 'A-1.json');
  made.addBuffer(Buffer.from('{'), 'bad.json');
  made.end();
  const zip = await buffer(made.outputStream);
  isStalling = false;
  server = createServer(({ url }, response) => {
    if (url !== '/npm/all.zip') response.writeHead(404).end();
    else if (isStalling) response.write(zip.subarray(0, 10));
    else response.end(zip);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const mirror = `http://127.0.0.1:${server.address().port}`;
  update = ['update-advisories', '--mirror', mirror, '--ecosystem', 'npm,cargo'];
});

afterEach(() => server.close().closeAllConnections());

test('fills the store in the home folder, and says what it lacked and skipped', async () => {
  const HOME = makeFolder({});
  const { status, stdout, stderr } = await runFix(update, { env: { HOME } });
  expect(status).toBe(0);
  expect(stdout).toBe(`${HOME}/.codegenie/advisories has 1 advisory for 1 ecosystem\n`);
  expect(stderr).toMatch(/^npm +downloaded \d+ B\ncrates.io +not found \(404\)\n/);
  expect(stderr).toContain('warning: not updated, as the mirror lacks them: crates.io, KEV, EPSS');
  expect(stderr).toContain('warning: skipped npm/all.zip: bad.json: it is not valid JSON');
});

test('--json reports each feed, and --quiet leaves only warnings', async () => {
  const folder = makeFolder({});
  const { stdout, stderr } = await runFix([...update, '--advisories', folder, '--json', '-q']);
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({ format_version: 1, folder, imported: 1, skipped: 1 });
  expect(report.feeds[0]).toMatchObject({ name: 'npm', outcome: 'downloaded' });
  expect(stderr).toMatch(/^(?:warning: .*\n)+$/);
});

test.each(['--timeout=soon', '--advisories=', '--ecosystem=mavn'])('refuses %s', async (flag) => {
  const env = { HOME: makeFolder({}) };
  const { status, stdout } = await runFix([...update, flag, '--json'], { env });
  expect(status).not.toBe(0);
  expect(JSON.parse(stdout).error.code).toBe('BAD_USAGE');
});

test('a terminal gets a bar that fits its width, and is cleared', () => {
  const written = [];
  const stderr = { isTTY: true, columns: 50, write: (text) => written.push(text) };
  const { show, clear } = showProgress({ stderr, env: {} });
  show({ step: 'download', feed: 'npm', unit: 'bytes', done: 500, total: 1000 });
  clear();
  expect(written).toEqual([
    `\r\x1B[Knpm             ${'█'.repeat(12)}${'░'.repeat(12)} 500 B of`,
    '\r\x1B[K',
  ]);
});

test.each(['SIGINT', 'SIGKILL'])('%s in a download leaves the store as it was', async (signal) => {
  const folder = makeFolder({});
  const argv = [...update, '--advisories', folder];
  await runFix(argv);
  const before = readFileSync(join(folder, 'advisories.db'));
  isStalling = true;
  const launcher = join(__dirname, '../bin/codegenie-fix.js');
  const child = spawn(process.execPath, [launcher, ...argv], { env: {}, stdio: 'ignore' });
  await until(() => existsSync(join(folder, '.downloads/npm/all.zip')));
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual(signal === 'SIGINT' ? [130, null] : [null, signal]);
  expect(readFileSync(join(folder, 'advisories.db'))).toEqual(before);
  isStalling = false;
  if (signal === 'SIGKILL') await runFix(argv);
  expect(readdirSync(folder)).toEqual(['advisories.db', 'downloads.json']);
});
