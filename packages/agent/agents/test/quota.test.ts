import { parseName, withRule } from '@codegenie/accounts';
import { writeFiles } from '@codegenie/testing';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { benchWith, NO_PROJECT } from './bench';

const HOME = '"${CODEX_HOME:-$CLAUDE_CONFIG_DIR}"';
const RESETS_AT = 4_000_000_000;
const ANSWERS = [
  {},
  { account: { type: 'chatgpt' } },
  { rateLimits: { primary: { usedPercent: 100, resetsAt: RESETS_AT } } },
].map((result, index) => JSON.stringify({ id: index + 1, result }));

/** An account's home says how it behaves: `run` is its session, and `asked` its answer about quota. */
const AGENT = `#!/bin/sh
case "$*" in *app-server*|*stream-json*) : > ${HOME}/was-asked; . ${HOME}/asked; exit;; esac
. ${HOME}/run`;

async function routed(tool: string, first: { run: string; asked?: string }) {
  const bench = benchWith({ [tool]: AGENT });
  const home = await bench.addAccount(tool, 'first');
  writeFiles(home, { asked: '', ...first });
  writeFiles(await bench.addAccount(tool, 'second'), { run: 'echo done' });
  const names = ['first', 'second'].map((slug) => parseName(`${tool}/${slug}`));
  await bench.accounts.registry.update((all) =>
    withRule(all, { kind: 'remote', pattern: 'example.com' }, names),
  );
  const project = { ...NO_PROJECT, remote: 'example.com/acme/api' };
  const runner = await bench.open(tool);
  const run = () => runner.agent({ workspace: bench.workspace, project, prompt: 'Mend it.' });
  const { outcome } = await run();
  return {
    outcome,
    run,
    warnings: bench.warnings.slice(1),
    stored: bench.accounts.health.read(names[0]),
    wasAsked: existsSync(join(home, 'was-asked')),
    next: basename(runner.accountFor(project).home),
    inNextRun: basename((await bench.open(tool)).accountFor(project).home),
  };
}

test.each([
  ['codex', "ERROR: You've hit your usage limit. Try again at 5:10 PM.\ntokens used\n0"],
  ['codex', '[2026-01-01T00:00:00] ERROR: You’ve hit your usage limit.'],
  ['codex', 'ERROR: Your workspace is out of credits. Add credits to continue.'],
  ['claude', "You've hit your session limit · resets 5:10pm (Europe/Paris)\r"],
  ['claude', "You've hit your limit · resets 1am"],
  ['claude', "You're out of extra usage"],
  ['claude', 'Claude AI usage limit reached|4000000000'],
])('after %s says %j, the next account is used', async (tool, said) => {
  const stream = tool === 'codex' ? '>&2' : '';
  const found = await routed(tool, { run: `echo "${said}" ${stream}; exit 1` });
  expect(found).toMatchObject({ outcome: 'failed', next: 'second', inNextRun: 'second' });
  expect(found.warnings).toEqual([`${tool}/first is out of quota`]);
  expect(await found.run()).toMatchObject({ outcome: 'succeeded', stdout: 'done\n' });
});

test('the vendor is asked about a failure in unknown words, and gives the reset', async () => {
  const asked = `${ANSWERS.map((one) => `echo '${one}'`).join('\n')}\nwhile read -r _; do :; done`;
  expect(await routed('codex', { run: 'echo 429; exit 1', asked })).toMatchObject({
    next: 'second',
    stored: { status: 'exhausted', windows: [{ resets_at: RESETS_AT * 1000 }] },
  });
});

test.each([
  ['codex', "ERROR: You've hit your usage limit for big-model. Switch to another model now"],
  ['claude', "You've hit your Opus limit · resets 1am"],
])("one model's limit moves this run of %s on, and nothing else", async (tool, said) => {
  expect(await routed(tool, { run: `echo "${said}"; exit 1` })).toMatchObject({
    next: 'second',
    inNextRun: 'first',
  });
});

test.each([
  [`echo "You've hit your limit"`, false],
  [`echo "The test expects: You've hit your limit"; exit 1`, true],
  [`echo "You've hit your limit"; for n in 1 2 3 4 5 6; do echo $n; done; exit 1`, true],
  ['echo "API Error: 529 Overloaded"; exit 1', true],
])('%s says nothing of quota', async (run, wasAsked) => {
  expect(await routed('claude', { run })).toMatchObject({
    next: 'first',
    stored: undefined,
    warnings: [],
    wasAsked,
  });
});
