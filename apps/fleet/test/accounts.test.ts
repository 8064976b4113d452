import { writeFiles } from '@codegenie/testing';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { makeHosted } from './hosted';
import { HOST } from './sandbox';

const CLAUDE = `#!/bin/sh
case "$CLAUDE_CONFIG_DIR" in *first) echo "You've hit your session limit"; exit 1;; esac
touch mended; git add .; git commit -qm Mend; echo RESOLVED: mended`;

test('a run goes on with the next account when one runs out, and says where its time went', async () => {
  const box = await makeHosted();
  const slugs = ['first', 'second'];
  const registry = {
    format_version: 1,
    accounts: slugs.map((slug) => ({
      tool: 'claude',
      slug,
      alias: slug,
      home: join(box.home, slug),
    })),
    defaults: {},
    rules: [{ kind: 'remote', pattern: HOST, accounts: slugs.map((slug) => `claude/${slug}`) }],
  };
  writeFiles(box.home, {
    '.local/share/codegenie/accounts/registry.json': JSON.stringify(registry),
    'first/settings.json': '{}',
    'second/settings.json': '{}',
    'agents/claude': CLAUDE,
    'task.md': 'Mend it.',
  });
  chmodSync(join(box.home, 'agents/claude'), 0o755);
  box.env.PATH = `${box.home}/agents:${box.env.PATH}`;
  for (const branch of ['one', 'two'])
    box.api.addPull({ title: branch, branch, checks: 'FAILURE' });
  const task = join(box.home, 'task.md');
  expect(
    await box.fleet('dispatch', '--prompt', task, '--concurrency', '1', '--apply'),
  ).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('mended'),
    stderr: expect.stringContaining('claude/first is out of quota'),
  });
  const { timings_ms: timings, duration_ms: whole } = parse(
    box.read('latest-dispatch/manifest.yaml'),
  );
  expect(Object.keys(timings)).toEqual(
    expect.arrayContaining(['lock_wait', 'preflight', 'github_read', 'git', 'agent']),
  );
  expect(Math.max(...Object.values<number>(timings))).toBeLessThanOrEqual(whole);
});
