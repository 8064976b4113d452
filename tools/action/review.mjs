// Asks the three questions about a pull request.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';

const ROOT = join(import.meta.dirname, '../..');
const CODEGENIE = join(ROOT, 'apps/cli/bin/codegenie.js');
const FIX = join(ROOT, 'apps/fix/bin/codegenie-fix.js');
const SHOWN_TESTS = '10';
const FOUND_SOMETHING = 7;

/** The inputs hold the token, which no child needs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('INPUT_')),
);

function node(...args) {
  const options = { cwd: ROOT, env, encoding: 'utf8', maxBuffer: 2 ** 28 };
  return spawnSync(process.execPath, args, { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
}

export function build() {
  if (node(join(ROOT, 'tools/setup.mjs')).status !== 0)
    throw new Error('codegenie could not be built');
}

function checkHistory(workspace, base) {
  if (spawnSync('git', ['merge-base', base, 'HEAD'], { cwd: workspace, env }).status !== 0)
    throw new Error('the base commit is missing: run actions/checkout first, with fetch-depth: 0');
}

export function review({ base, workspace, scratch, advisories, isUpdated, mirror, failOn }) {
  checkHistory(workspace, base);
  const store = advisories ? resolve(workspace, advisories) : join(scratch, 'codegenie-advisories');
  const noStore = ['--advisories', join(scratch, 'codegenie-none')];
  function ask(...args) {
    const result = node(
      CODEGENIE,
      ...args,
      '-q',
      '-C',
      workspace,
      '--out',
      join(scratch, 'codegenie'),
    );
    if (result.status === 0 || result.status === FOUND_SOMETHING) return result;
    throw new Error(`codegenie ${args[0]} failed, and the log says why`);
  }

  /** Only the ecosystems in use, which the answer names when it has no store. */
  function update() {
    const { gaps } = JSON.parse(ask('vulns', '--json', ...noStore).stdout);
    const { ecosystems } = gaps.find(({ kind }) => kind === 'no_advisories');
    const from = mirror ? ['--mirror', mirror] : [];
    const chosen = ['--ecosystem', ecosystems.join(','), '--advisories', store, ...from];
    return ecosystems.length === 0 || node(FIX, 'update-advisories', ...chosen).status === 0;
  }

  const warnings = !isUpdated || update() ? [] : ['the advisories could not be downloaded'];
  const markdown = ['--format', 'markdown'];
  const since = ['--since', base];
  const gate = failOn ? ['--fail-on', failOn] : [];
  // The vulnerabilities have a part of their own, with their reach.
  const diff = ask('diff', `${base}...HEAD`, ...markdown, ...noStore).stdout;
  const vulns = ask('vulns', ...since, ...markdown, '--advisories', store, ...gate);
  const tests = ask('impact', ...since, '--top', SHOWN_TESTS, ...markdown).stdout;
  const { findings, possible } = JSON.parse(
    ask('vulns', ...since, '--json', '--advisories', store).stdout,
  );
  return {
    parts: [vulns.stdout, diff, tests],
    isNews:
      findings.length + possible.length > 0 || !diff.trimEnd().endsWith('\nNo facts changed.'),
    warnings,
    failure:
      vulns.status === FOUND_SOMETHING && `the vulnerabilities do not pass fail-on: ${failOn}`,
  };
}
