// A temporary home in which the built apps of one checkout can be run, beside a simulated GitHub.
import { createSimulator } from '@codegenie/github-simulator';
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** Stands for the home's path in frozen files and observations. */
export const HOME = '{{HOME}}';
export const REPOSITORY = 'code/acme/shop';
export const APPS = {
  codegenie: 'cli',
  'codegenie-fleet': 'fleet',
  'codegenie-agent': 'agent',
  'codegenie-fix': 'fix',
};

/** `files` maps a path to text, or to `{ link }`. */
function writeFiles(home, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(home, name);
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const mode = name.endsWith('.sh') ? 0o700 : 0o600;
    if (typeof content === 'string') writeFileSync(path, content.replaceAll(HOME, home), { mode });
    else symlinkSync(content.link.replace(HOME, home), path);
  }
}

/** With `sample`, GitHub has a repository of those files, and the home has a clone of it. */
export async function inSandbox({ checkout, files = {}, sample, env: more }, work) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'codegenie-compatibility-')));
  const github = createSimulator(home);
  const server = await github.serve({ standIn: true });
  const env = { ...server.env, HOME: home, ...more };
  const binOf = (app) => join(checkout, 'apps', APPS[app], 'bin', `${app}.js`);
  const node = (args, cwd = sample ? join(home, REPOSITORY) : home) =>
    new Promise((resolve) => {
      execFile(process.execPath, args, { cwd, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      ).stdin.end();
    });
  /** No word of `line` holds a space. */
  const run = (line) => {
    const [app, ...args] = line.replaceAll('~', home).split(' ');
    return node([binOf(app), ...args]);
  };
  try {
    writeFiles(home, files);
    const hosted = sample && github.addRepository('acme/shop', { files: sample });
    const clone = ['clone', '-q', `https://${github.host}/acme/shop.git`, REPOSITORY];
    if (hosted) execFileSync('git', clone, { cwd: home, env });
    return await work({ checkout, home, env, hosted, binOf, node, run });
  } finally {
    await server.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  }
}
