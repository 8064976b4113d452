import { openPrograms } from '@codegenie/exec-allowlist';
import { makeFolder } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { ghDownload, ghTransport, openGitHub } from '../src';

function withGh(script: string, open = ghTransport) {
  const folder = makeFolder({ gh: `#!/bin/sh\n${script}\n` });
  chmodSync(`${folder}/gh`, 0o755);
  const env = { PATH: `${folder}:/usr/bin:/bin`, GH_FORCE_TTY: '1' };
  return open(openPrograms({ gh: 'install gh' }, env), env, 'git.example.test');
}

const viewerThrough = (script: string) =>
  openGitHub({
    transport: withGh(script),
    clock: { now: Date.now, sleep: async () => undefined },
  }).viewer();

test('the request goes on stdin to the named host, and a failing gh still gives its answer', async () => {
  const transport = withGh(
    `printf 'HTTP/2.0 200 OK\\nRetry-After: 3\\r\\n\\r\\n'; echo "$*$GH_FORCE_TTY"; cat; exit 1`,
  );
  expect(await transport({ query: 'q', variables: { a: '--jq' } })).toEqual({
    status: 200,
    headers: { 'retry-after': '3' },
    body: 'api --hostname git.example.test --include graphql --input -\n{"query":"q","variables":{"a":"--jq"}}',
  });
});

test.each([
  ['exit 4', 'GITHUB_SIGNED_OUT', 'not signed in'],
  [
    `printf 'HTTP/1.1 401 Unauthorized\\n\\r\\n{"message":"Bad credentials"}'`,
    'GITHUB_SIGNED_OUT',
    'not signed in',
  ],
  [
    `printf 'HTTP/1.1 403 Forbidden\\n\\r\\n{"message":"SAML is enforced"}'`,
    'GITHUB_FAILED',
    'SAML is enforced',
  ],
  [`printf 'HTTP/1.1 200 OK\\n\\r\\n{"data":{"s0'`, 'GITHUB_FAILED', 'cut short'],
  ['echo "error connecting to host" >&2; exit 1', 'GITHUB_FAILED', 'error connecting to host'],
])('%s is %s', async (script, code, message) => {
  await expect(viewerThrough(script)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(message),
  });
});

test.each([
  ['true', 'repos/a/b --allow-escape-sequences'],
  ['[ $# = 6 ] && { echo "unknown flag: $6" >&2; exit 1; }', 'repos/a/b'],
])('a download works whether or not gh knows the flag for colour', async (guard, args) => {
  const script = `${guard}; shift 4; printf 'HTTP/2.0 200 OK\\n\\r\\n%s' "$*"`;
  expect(await withGh(script, ghDownload)('repos/a/b')).toMatchObject({ status: 200, body: args });
});
