// Runs the GitHub Action as a runner would, against a local server for the comments and the advisories.
import { git, makeFolder, makeRepository, osvRecord, writeFiles } from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import { ZipFile } from 'yazl';
import { ROOT } from '../checks/test/workspace';

jest.setTimeout(300_000);

const action = parse(readFileSync(join(ROOT, 'action.yml'), 'utf8'));
const FLAW = osvRecord('GHSA-leaf', 'leaf', { fixed: '2.0.0', rating: 'HIGH' });

let comments;
let downloads;
const add = (type, body) => comments.push({ id: comments.length, user: { type }, body });

function serveFeed(pathname, response) {
  downloads.push(pathname);
  if (pathname !== '/osv/npm/all.zip') return response.writeHead(404).end();
  const zip = new ZipFile();
  zip.addBuffer(Buffer.from(JSON.stringify(FLAW)), 'GHSA-leaf.json');
  zip.end();
  zip.outputStream.pipe(response);
}

/** The three calls of GitHub's API for the comments of pull request 5. */
const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  if (!pathname.startsWith('/repos/')) return serveFeed(pathname, response);
  const call = `${request.method} ${pathname.replace('/repos/o/r/issues/', '')}`;
  const start = (Number(searchParams.get('page')) - 1) * 100;
  const token = request.headers.authorization;
  const sent = await text(request);
  if (token === 'Bearer expired') response.statusCode = 401;
  else if (token !== 'Bearer writes' && request.method !== 'GET') response.statusCode = 403;
  else if (call === 'POST 5/comments') add('Bot', JSON.parse(sent).body);
  else if (call.startsWith('PATCH comments/'))
    comments[call.split('/')[1]].body = JSON.parse(sent).body;
  response.end(JSON.stringify(request.method === 'GET' ? comments.slice(start, start + 100) : {}));
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());
beforeEach(() => {
  comments = [];
  downloads = [];
});

function project(dependencies = {}) {
  const root = { name: 'shop', dependencies: { tea: '1.0.0', ...dependencies } };
  const scripts = { test: 'jest', preinstall: 'touch ran' };
  const entries = Object.entries(root.dependencies).map(([name, version]) => [
    `node_modules/${name}`,
    { version },
  ]);
  const packages = { '': root, ...Object.fromEntries(entries) };
  return {
    'package.json': JSON.stringify({ ...root, scripts }),
    'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages }),
    'cart.js': 'module.exports = 1;\n',
    'cart.test.js': "require('./cart');\n",
  };
}

function pullRequest() {
  const workspace = makeRepository(project());
  const event = {
    pull_request: { number: 5, base: { sha: git(workspace, 'rev-parse', 'HEAD').trim() } },
  };

  async function push(files, given = {}) {
    writeFiles(workspace, files);
    git(workspace, 'add', '-A');
    git(workspace, 'commit', '--allow-empty', '-m', 'change');
    const temp = makeFolder({ 'event.json': JSON.stringify(event), summary: '' });
    const url = `http://127.0.0.1:${server.address().port}`;
    const inputs = { token: 'writes', mirror: `${url}/osv`, ...given };
    const env = {
      PATH: process.env.PATH,
      HOME: temp,
      RUNNER_TEMP: temp,
      GITHUB_API_URL: url,
      GITHUB_REPOSITORY: 'o/r',
      GITHUB_WORKSPACE: workspace,
      GITHUB_EVENT_PATH: join(temp, 'event.json'),
      GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    };
    for (const [name, { default: usual }] of Object.entries(action.inputs))
      env[`INPUT_${name.toUpperCase()}`] = inputs[name] ?? usual;
    const [status, log] = await new Promise((resolve) =>
      execFile(
        process.execPath,
        [join(ROOT, action.runs.main)],
        { cwd: workspace, env },
        (error, stdout) => resolve([error?.code ?? 0, stdout]),
      ),
    );
    return { status, log, summary: readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') };
  }
  return { workspace, event, push };
}

test('the example needs only pull_request, and gives only inputs that exist', () => {
  const { on, jobs } = parse(readFileSync(join(ROOT, '.github/examples/codegenie.yml'), 'utf8'));
  expect(Object.keys(on)).toEqual(['pull_request']);
  expect(Object.keys(action.inputs)).toEqual(
    expect.arrayContaining(Object.keys(jobs.review.steps[1].with)),
  );
});

test('keeps one comment current, past a page of imitations', async () => {
  const imitation = '<!-- codegenie:diff -->\nnot ours';
  for (let count = 0; count < 100; count++) add('User', imitation);
  const { push } = pullRequest();
  const ours = () => comments.map(({ body }) => body).filter((body) => body !== imitation);

  const quiet = await push({ 'cart.js': 'module.exports = 2;\n' });
  expect([quiet.status, ours()]).toEqual([0, []]);
  expect(quiet.summary).toMatch(
    /No new known vulnerability[^]*No facts changed[^]*\| `cart.test.js` \|/,
  );
  expect(downloads.filter((path) => path.endsWith('.zip'))).toEqual(['/osv/npm/all.zip']);
  await push(project({ leaf: '1.0.0' }));
  expect(ours()).toEqual([
    expect.stringMatching(/1 new finding[^]*`GHSA-leaf`[^]*added \| `leaf`/),
  ]);
  await push(project());
  expect(ours()).toEqual([expect.stringContaining('No facts changed.')]);
});

test('for a fork it writes the summary and fails the gate, and runs nothing of the pull request', async () => {
  const { workspace, push } = pullRequest();
  const files = { ...project({ leaf: '1.0.0' }), '$(echo a) @team/Dockerfile': 'FROM node:22\n' };
  const { status, log, summary } = await push(files, { token: 'reads', 'fail-on': 'high' });
  expect([status, comments, existsSync(join(workspace, 'ran'))]).toEqual([1, [], false]);
  expect(log).toMatch(/::notice::the token may not comment.*\n::error::.*fail-on: high/);
  expect(summary).toContain('`$(echo a) @team/Dockerfile:1`');
  expect(git(workspace, 'status', '--porcelain', '--ignored')).toBe('');
});

test('says "not known" if the advisories cannot be had, and fails for a token that is no good', async () => {
  const mirror = `http://127.0.0.1:${server.address().port}/empty`;
  const { status, log, summary } = await pullRequest().push({}, { mirror, token: 'expired' });
  expect([status, summary]).toEqual([
    1,
    expect.stringContaining('Not known: nothing could be checked'),
  ]);
  expect(log).toMatch(/::warning::the advisories could not be downloaded\n::error::.*gave 401/);
});

test('names the cause if the checkout lacks the base', async () => {
  const { event, push } = pullRequest();
  event.pull_request.base.sha = 'a'.repeat(40);
  expect(await push({})).toMatchObject({
    status: 1,
    log: expect.stringContaining('fetch-depth: 0'),
  });
});
