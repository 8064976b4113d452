import { fakeAgents } from '@codegenie/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ROOT } from '../checks/test/workspace';

/** Runs a command line on a terminal that util-linux's `script` makes, and presses Ctrl-C once `cue` is shown. */
async function onTerminal(env: Record<string, string>, line: string, cue?: string) {
  const child = spawn(
    'script',
    ['--quiet', '--return', '--command', `exec node ${line}`, '/dev/null'],
    {
      cwd: join(ROOT, 'apps/agent/bin'),
      env: { ...env, PATH: `${env.PATH}:/usr/bin:/bin` },
    },
  );
  let shown = '';
  child.stdout.on('data', (chunk) => {
    const isCue = cue !== undefined && !shown.includes(cue) && (shown + chunk).includes(cue);
    shown += chunk;
    if (isCue) child.stdin.write('\u0003');
  });
  const [status] = await once(child, 'close');
  return { status, shown };
}

test.each([
  ['cdx', 'codex'],
  ['cld', 'claude'],
])(
  'after a login, %s gives %s the terminal, and one Ctrl-C arrives once',
  async (launcher, tool) => {
    const fakes = fakeAgents();
    fakes.script({ login: { email: 'work@example.com' } });
    expect(
      (await onTerminal(fakes.env, `codegenie-agent.js account add ${tool}/work`)).shown,
    ).toContain('is signed in as work@example.com');
    const { status, shown } = await onTerminal(
      { ...fakes.env, FAKE_END: 'wait' },
      `${launcher}.js`,
      '"terminal"',
    );
    expect(shown).toContain('"terminal":[true,true,true]');
    expect([shown.match(/got SIG\w+/g), status]).toEqual([['got SIGINT'], 42]);
  },
);

test('Ctrl-C at the code rolls the login back', async () => {
  const fakes = fakeAgents();
  fakes.script({ login: 'hang' });
  const cancelled = await onTerminal(
    fakes.env,
    'codegenie-agent.js account add codex/work',
    'ABCD-1234',
  );
  expect(cancelled).toEqual({ status: 1, shown: expect.stringContaining('CANCELLED') });
  const watched = await onTerminal(
    fakes.env,
    'codegenie-agent.js account list --watch',
    'no accounts yet',
  );
  expect(watched.status).toBe(0);
});
