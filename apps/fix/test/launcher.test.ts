import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { runFix } from './run-fix';

test('the built launcher gives its version', () => {
  const launcher = join(__dirname, '../bin/codegenie-fix.js');
  const printed = execFileSync(process.execPath, [launcher, '--version'], { encoding: 'utf8' });
  expect(printed).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('--help says what it is for', async () => {
  const { status, stdout } = await runFix(['--help']);
  expect(status).toBe(0);
  expect(stdout).toContain('removes a vulnerability');
});
