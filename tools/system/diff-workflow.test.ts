import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { ROOT } from '../checks/test/workspace';

const text = readFileSync(join(ROOT, '.github/examples/codegenie-diff.yml'), 'utf8');
const steps = parse(text).jobs.comment.steps;
const scripts = steps.slice(steps.findLastIndex((step) => step.uses) + 1);

let comments: { id: number; user: { login: string }; body: string }[];
const add = (login: string, body: string) =>
  comments.push({ id: comments.length, user: { login }, body });

/** The three calls of GitHub's API for the comments of pull request 5. */
const server = createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
  const call = `${request.method} ${pathname.replace('/repos/o/r/issues/', '')}`;
  const start = (Number(searchParams.get('page')) - 1) * 100;
  if (request.headers.authorization !== 'Bearer test') response.statusCode = 401;
  else if (call === 'POST 5/comments') add('github-actions[bot]', (await json(request)).body);
  else if (call.startsWith('PATCH comments/'))
    comments[call.split('/')[1]].body = (await json(request)).body;
  else if (call !== 'GET 5/comments') response.statusCode = 404;
  response.end(JSON.stringify(request.method === 'GET' ? comments.slice(start, start + 100) : {}));
});
beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void server.close());
beforeEach(() => void (comments = []));

const manifest = (dependencies = {}) => ({
  'package.json': JSON.stringify({ name: 'shop', dependencies }),
});

function pullRequest() {
  const origin = makeRepository(manifest());
  const checkout = makeFolder();
  const temp = makeFolder();
  git(checkout, 'clone', origin, '.');
  symlinkSync(join(ROOT, 'apps/cli/bin/codegenie.js'), join(temp, 'codegenie'));

  async function push(files: Record<string, string>, token = 'test') {
    writeFiles(origin, files);
    git(origin, 'add', '-A');
    git(origin, 'commit', '-m', 'change');
    const context = {
      '${{ github.token }}': token,
      '${{ github.event.pull_request.number }}': '5',
      '${{ github.event.pull_request.base.sha }}': git(checkout, 'rev-parse', 'HEAD').trim(),
      '${{ github.event.pull_request.head.sha }}': git(origin, 'rev-parse', 'HEAD').trim(),
    };
    for (const step of scripts) {
      const env = {
        PATH: `${temp}:${process.env.PATH}`,
        HOME: temp,
        RUNNER_TEMP: temp,
        GITHUB_API_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
        GITHUB_REPOSITORY: 'o/r',
        ...Object.fromEntries(Object.entries(step.env).map(([key, from]) => [key, context[from]])),
      };
      writeFiles(temp, { step: step.run });
      const [shell, ...args] = (step.shell ?? 'bash -e {0}').split(' ').with(-1, `${temp}/step`);
      await promisify(execFile)(shell, args, { cwd: checkout, env });
    }
  }
  return { checkout, push };
}

test('no script holds an expression, and no text of the pull request is used', () => {
  expect(steps.filter((step) => step.run?.includes('${{'))).toEqual([]);
  const used = new Set(text.match(/(?<=github\.(?:event\.)?)[\w.]+(?= }})/g));
  expect([...used].filter((name) => !/(?:\.sha|\.number|^token)$/.test(name))).toEqual([]);
});

test('keeps one comment current, past a page of imitations', async () => {
  const imitation = '<!-- codegenie:diff -->\nnot ours';
  for (let count = 0; count < 100; count++) add('visitor', imitation);
  const { push } = pullRequest();
  const ours = () => comments.map(({ body }) => body).filter((body) => body !== imitation);

  await push({ 'notes.txt': 'no fact' });
  expect(ours()).toEqual([]);
  await push(manifest({ semver: '7.0.0' }));
  expect(ours()).toEqual([expect.stringContaining('`semver`')]);
  await push(manifest());
  expect(ours()).toEqual([expect.stringContaining('No facts changed.')]);
  expect(comments).toHaveLength(101);
});

test('quotes odd names, and checks out nothing of the pull request', async () => {
  const { checkout, push } = pullRequest();
  await push({ '$(echo a) @team/Dockerfile': 'FROM node:22\n' });
  expect(comments[0].body).toContain('`$(echo a) @team/Dockerfile:1`');
  expect(existsSync(join(checkout, '$(echo a) @team'))).toBe(false);
});

test('fails when the comment is refused', async () => {
  await expect(pullRequest().push(manifest({ a: '1.0.0' }), 'expired')).rejects.toThrow(/gave 401/);
});
