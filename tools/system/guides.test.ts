// Runs every command in the guides' `console` blocks, in order, and compares what it prints.
// There, `…` stands for any text, and `# exits 7` for an exit code.
import { git, makeFolder, serveFiles, serveRegistry, writeFiles } from '@codegenie/testing';
import { execFile } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { readJson, ROOT } from '../checks/test/workspace';
import { ADVISORIES, BLOG, CHANGE, LOCKED, RELEASES, SHOP } from './guide-shop';

jest.setTimeout(300_000);

const GUIDES = join(ROOT, 'docs/guides');
const template = makeFolder();
const bin = makeFolder();
let registry;
let mirror;

function shell(command, cwd, home) {
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: home,
    GH_HOST: 'git.example.com',
    npm_config_registry: registry.url,
  };
  return new Promise((resolve) =>
    execFile('sh', ['-c', command], { cwd, env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout: stdout.replaceAll(home, '/home/you'), stderr }),
    ),
  );
}

/** The apps as they are installed, but the download of advisories goes to the local mirror. */
function install() {
  for (const [name, path] of Object.entries(readJson(ROOT, 'package.json').bin)) {
    const toMirror = `[ "$1" = update-advisories ] && set -- "$@" --mirror ${mirror.url}`;
    const run = `exec "${process.execPath}" "${join(ROOT, path)}" "$@"`;
    writeFiles(bin, { [name]: `#!/bin/sh\n${toMirror}\n${run}\n` });
    chmodSync(join(bin, name), 0o755);
  }
}

async function makeClone(name, files) {
  const root = join(template, 'code', name);
  writeFiles(root, files);
  const flags = '--package-lock-only --no-audit --omit-lockfile-registry-resolved';
  const locked = await shell(`npm install ${flags}`, root, makeFolder());
  expect(locked.status).toBe(0);
  git(root, 'init', '--initial-branch=main');
  git(root, 'remote', 'add', 'origin', `git@git.example.com:acme/${name}.git`);
  git(root, 'add', '-A');
  git(root, 'commit', '-m', 'Start');
  return root;
}

beforeAll(async () => {
  const zip = new ZipFile();
  for (const one of ADVISORIES) zip.addBuffer(Buffer.from(JSON.stringify(one)), `${one.id}.json`);
  zip.end();
  mirror = await serveFiles();
  mirror.put({ 'npm/all.zip': await buffer(zip.outputStream) });
  registry = await serveRegistry();
  install();
  registry.publish(Object.fromEntries(LOCKED.map((name) => [name, RELEASES[name]])));
  const shop = await makeClone('shop', SHOP);
  await makeClone('blog', BLOG);
  registry.publish(RELEASES);
  git(shop, 'switch', '-c', 'cheaper');
  writeFiles(shop, CHANGE);
  git(shop, 'commit', '-am', 'Give a discount sooner');
});

afterAll(async () => {
  registry?.close();
  await mirror?.close();
});

function stepsIn(guide) {
  const blocks = readFileSync(join(GUIDES, guide), 'utf8').match(
    /(?<=^```console\n)[^]*?(?=^```)/gm,
  );
  return blocks.flatMap((block) =>
    block
      .split(/^\$ /m)
      .slice(1)
      .map((step) => {
        const [command, ...lines] = step.split('\n');
        return {
          command,
          status: Number(/# exits (\d+)$/.exec(command)?.[1] ?? 0),
          output: lines.join('\n'),
        };
      }),
  );
}

function patternFor(output) {
  const parts = output.split('…').map((part) =>
    part
      .trim()
      .replace(/[^\w\s]/g, '\\$&')
      .replace(/\s+/g, '\\s+'),
  );
  return new RegExp(`^\\s*${parts.join('[^]*')}\\s*$`);
}

test.each(readdirSync(GUIDES))('%s prints what it says', async (guide) => {
  const home = makeFolder();
  cpSync(template, home, { recursive: true });
  const steps = stepsIn(guide);
  expect(steps.length).toBeGreaterThan(2);
  for (const { command, status, output } of steps) {
    const result = await shell(command, join(home, 'code/shop'), home);
    expect({ command, ...result }).toMatchObject({
      status,
      stdout: expect.stringMatching(patternFor(output)),
    });
  }
});
