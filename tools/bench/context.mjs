// Replays real commits: given the subject line, is a changed function in a 4,000-token answer?
// Usage: npm run bench:context -- <a clone with history>…   (with ripgrep's `rg` on PATH)
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';

const COMMITS = Number(process.env.BENCH_COMMITS) || 20;
const TOKENS = 4000;
const BYTES = TOKENS * 3;
const CLI = join(import.meta.dirname, '../../apps/cli/bin/codegenie.js');
const SOURCE = /\.(?:[cm]?[jt]sx?|py|go|java|kt|rs|rb|php|cs)$/;
const NOT_MAIN =
  /(?:^|\/)(?:tests?|specs?|__tests__|testdata|fixtures|playground|examples?|docs|benchmarks?)\/|[._](?:test|spec)\.|(?:^|\/)test_|Tests?\.\w+$/;
const FILLER =
  /^(?:the|and|for|with|when|from|that|not|are|use|add|fix|feat|perf|refactor|chore|support|allow|avoid|make|only|should|don|into|more|ensure|improve|correct)$/i;

const scratch = mkdtempSync(join(tmpdir(), 'codegenie-bench-'));
const env = { PATH: process.env.PATH, HOME: scratch };
const run = (cwd, program, ...args) =>
  spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 29 }).stdout;

/** The newest commits that edit one to three source files, and whose subject has three words. */
function* commitsOf(git) {
  for (const entry of git(
    'log',
    '-1500',
    '--no-merges',
    '--no-renames',
    '--name-status',
    '--format=%x00%H %s',
  )
    .split('\0')
    .slice(1)) {
    const [head, ...rows] = entry.trim().split('\n').filter(Boolean);
    const subject = head.slice(41).replace(/\(?#\d+\)?/g, '');
    const changes = rows
      .map((row) => row.split('\t'))
      .filter(([, path]) => SOURCE.test(path) && !NOT_MAIN.test(path));
    const isFit =
      changes.length >= 1 && changes.length <= 3 && changes.every(([status]) => status === 'M');
    if (isFit && subject.split(' ').length >= 3)
      yield { commit: head.slice(0, 40), subject, files: changes.map(([, path]) => path) };
  }
}

/** In the parent, the innermost functions that hold a changed line. */
function changedFunctions(git, ask, { commit, files }) {
  return files.flatMap((file) => {
    const all = (ask('outline', file).files?.[0]?.definitions ?? []).filter(({ kind }) =>
      /^(?:function|method|constructor|property)$/.test(kind),
    );
    const hunks = git('diff', '-U0', `${commit}~1`, commit, '--', file).matchAll(/^@@ -(\d+)/gm);
    return [...hunks].flatMap(
      ([, line]) => all.findLast((one) => one.first_line <= +line && +line <= one.last_line) ?? [],
    );
  });
}

/** The matching lines that fit, as ripgrep prints them; and again with those first that hold the most words. */
function ripgrep(work, subject, extension) {
  const words = [...new Set(subject.toLowerCase().match(/\w{3,}/g) ?? [])].filter(
    (word) => !FILLER.test(word),
  );
  const printed = run(
    work,
    'rg',
    '-n',
    '-i',
    '--sort=path',
    '-M',
    '200',
    '-g',
    `*.${extension}`,
    ...words.flatMap((word) => ['-e', word]),
    '.',
  );
  const lines = printed
    .split('\n')
    .map((line) => line.replace(/^\.\//, ''))
    .filter((line) => line && !NOT_MAIN.test(line.split(':')[0]));
  const countIn = (line) => words.filter((word) => line.toLowerCase().includes(word)).length;
  const fitting = (all) => {
    let left = BYTES;
    return all
      .filter((line) => (left -= line.length + 1) >= 0)
      .map((line) => ({ file: line.split(':')[0], line: +line.split(':')[1] }));
  };
  return [
    fitting(lines),
    fitting(
      lines
        .map((line) => [countIn(line), line])
        .sort((a, b) => b[0] - a[0])
        .map(([, line]) => line),
    ),
  ];
}

function replay(clone) {
  const work = join(scratch, basename(clone));
  run(scratch, 'git', 'clone', '-q', '--shared', clone, work);
  const git = (...args) => run(work, 'git', ...args);
  const ask = (...args) =>
    JSON.parse(
      run(
        work,
        process.execPath,
        CLI,
        args[0],
        '--json',
        '--out',
        `${work}-out`,
        ...args.slice(1),
      ) || '{}',
    );
  const results = [];
  for (const change of [...commitsOf(git)]) {
    git('checkout', '-qf', `${change.commit}~1`);
    const changed = changedFunctions(git, ask, change);
    if (changed.length === 0) continue;
    const holds = (places) =>
      places.some(({ file, line }) =>
        changed.some((one) => one.file === file && one.first_line <= line && line <= one.last_line),
      );
    const { definitions = [], others = [] } = ask(
      'context',
      '--tokens',
      String(TOKENS),
      '--',
      change.subject,
    );
    const shown = definitions.flatMap(({ file, source }) =>
      source.map(({ line }) => ({ file, line })),
    );
    const named = [
      ...others,
      ...definitions.flatMap(({ callers, callees }) => [...callers, ...callees]),
    ];
    results.push(
      [
        shown,
        [...shown, ...named],
        ...ripgrep(work, change.subject, change.files[0].split('.').at(-1)),
      ].map(holds),
    );
    if (process.env.BENCH_VERBOSE && !results.at(-1)[0])
      console.error(
        change.subject,
        changed.map(({ qualified_name: name }) => name).slice(0, 3),
        results.at(-1).map(Number).join(''),
      );
    if (results.length === COMMITS) break;
  }
  return results;
}

const rowOf = (name, results) =>
  `| ${name} | ${results.length} | ${[0, 1, 2, 3].map((at) => results.filter((one) => one[at]).length).join(' | ')} |`;

try {
  const clones = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  if (clones.length === 0 || !run(scratch, 'rg', '--version'))
    throw new Error('usage: npm run bench:context -- <clone>…, with rg on PATH');
  console.log(
    '| | Commits | context, source | context, named | ripgrep | ripgrep, sorted |\n| --- | --- | --- | --- | --- | --- |',
  );
  const all = clones.flatMap((clone) => {
    const results = replay(clone);
    console.log(rowOf(basename(clone), results));
    return results;
  });
  console.log(rowOf('All', all));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
