// Runs one command on a clone of a repository, and counts what it did to the findings and the locks.
//   node tools/bench/fix.mjs <repository> <advisories> <command>…
// `{}` in the command stands for the names of the vulnerable packages.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CODEGENIE = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');
const [repository, advisories, program, ...args] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const clone = join(scratch, 'clone');
const out = join(scratch, 'out');

function run(command, ...words) {
  return execFileSync(command, words, {
    cwd: clone,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    stdio: 'pipe',
  });
}

function survey() {
  const codegenie = (...words) => run(process.execPath, CODEGENIE, ...words, '--out', out);
  const { findings } = JSON.parse(codegenie('vulns', '--json', '--advisories', advisories));
  codegenie('gather');
  const { packages } = JSON.parse(readFileSync(join(out, 'context/raw/dependencies.json'), 'utf8'));
  return { findings, entries: new Set(packages.map(({ file, purl }) => `${file} ${purl}`)) };
}

try {
  execFileSync('git', ['clone', '--quiet', repository, clone]);
  const before = survey();
  const names = [...new Set(before.findings.map((finding) => finding.package.name))];
  const words = args.flatMap((word) => (word === '{}' ? names : word));
  const { status } = spawnSync(program, words, { cwd: clone, stdio: ['ignore', 2, 2] });
  const after = survey();
  const keyOf = (finding) => `${finding.id} ${finding.package.name}`;
  const known = new Set(before.findings.map(keyOf));
  const lacking = (some, others) => [...some].filter((entry) => !others.has(entry)).length;
  console.log({
    exitCode: status,
    findingsBefore: before.findings.length,
    findingsAfter: after.findings.length,
    newFindings: after.findings.filter((finding) => !known.has(keyOf(finding))).length,
    entriesRemoved: lacking(before.entries, after.entries),
    entriesAdded: lacking(after.entries, before.entries),
    diff: run('git', 'diff', '--shortstat').trim(),
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
