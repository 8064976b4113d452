import { makeFolder, makeRepository } from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ROOT } from '../checks/test/workspace';
import { MINUTES } from './installing';

jest.setTimeout(5 * MINUTES);

let uploads;
const registry = createServer(async (request, response) => {
  if (request.method === 'PUT') uploads.push(await json(request));
  response.statusCode = uploads.length > 0 ? 200 : 404;
  response.end(JSON.stringify(uploads[0] ?? {}));
});
beforeAll(() => once(registry.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => void registry.close());
beforeEach(() => void (uploads = []));

/** Publishes a workspace of one package to the registry above, which is all that its npm knows. */
function publish(tag: string, files = {}) {
  const address = `//127.0.0.1:${(registry.address() as AddressInfo).port}/`;
  const cwd = makeRepository({
    'package.json': '{ "private": true, "workspaces": ["packages/*/*"] }',
    'nx.json': '{ "useDaemonProcess": false, "analytics": false, "neverConnectToCloud": true }',
    '.changeset/config.json': '{ "access": "public" }',
    '.gitignore': 'node_modules\n',
    LICENSE: 'MIT',
    'packages/base/a/package.json':
      '{ "name": "a", "version": "1.2.3", "scripts": { "build": "true" } }',
    ...files,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const env = {
    PATH: process.env.PATH,
    HOME: makeFolder({ '.npmrc': `${address}:_authToken=test\nupdate-notifier=false\n` }),
    npm_config_registry: `http:${address}`,
    CI: 'true',
    GITHUB_REF_NAME: tag,
    GITHUB_SERVER_URL: 'https://example.test',
    GITHUB_REPOSITORY: 'o/r',
  };
  const script = join(ROOT, 'tools/release/publish.mjs');
  return promisify(execFile)(process.execPath, [script], { cwd, env });
}

test('publishes a version once, with the repository that provenance needs', async () => {
  await publish('v1.2.3');
  await publish('v1.2.3');
  expect(uploads.map(({ versions }) => versions['1.2.3'].repository)).toEqual([
    { type: 'git', url: 'git+https://example.test/o/r.git', directory: 'packages/base/a' },
  ]);
});

test.each([
  { when: 'the tag names another version', tag: 'v2.0.0', files: {} },
  { when: 'a changeset is pending', tag: 'v1.2.3', files: { '.changeset/fix.md': '' } },
])('publishes nothing when $when', async ({ tag, files }) => {
  await expect(publish(tag, files)).rejects.toThrow(/error NOT_A_RELEASE/);
  expect(uploads).toEqual([]);
});
