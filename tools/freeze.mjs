// Keeps what the built CLI writes as a fixture, which every later version has to open and verify.
// Usage: node tools/freeze.mjs <name>
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const CLI = join(import.meta.dirname, '../apps/cli/bin/codegenie.js');
const FROZEN = join(import.meta.dirname, '../fixtures/frozen');
/** Until then, freshly written files are too young for the stat memo. */
const SETTLE_MS = 2500;
const FILES = {
  'package.json': '{ "name": "frozen", "dependencies": { "ms": "^2.1.3" } }\n',
  'src/index.js': "import './wait.js';\n",
  'src/wait.js': "import ms from 'ms';\nexport const wait = ms('1s');\n",
};

async function gatherThrice(root, home) {
  const options = { cwd: root, env: { PATH: process.env.PATH, HOME: home }, stdio: 'pipe' };
  const gather = () => execFileSync(process.execPath, [CLI, 'gather'], options);
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
  execFileSync('git', ['init'], options);
  await sleep(SETTLE_MS);
  gather();
  gather();
  fs.appendFileSync(join(root, 'src/index.js'), 'export const edited = true;\n');
  gather();
}

/** Under their own names, git would ignore the folder and all that its `.gitignore` files cover. */
function keep(root, fixture) {
  for (const name of Object.keys(FILES)) fs.cpSync(join(root, name), join(fixture, 'repo', name));
  fs.cpSync(join(root, '.codegenie'), join(fixture, 'codegenie'), { recursive: true });
  for (const name of fs.readdirSync(fixture, { recursive: true })) {
    const path = join(fixture, name);
    fs.chmodSync(path, fs.statSync(path).isDirectory() ? 0o755 : 0o644);
    if (name.endsWith('.gitignore')) fs.renameSync(path, join(dirname(path), '_gitignore'));
  }
}

const name = process.argv[2] ?? '';
if (!/^\w[\w.-]*$/.test(name) || fs.existsSync(join(FROZEN, name))) {
  console.error('usage: node tools/freeze.mjs <a name that is not yet in fixtures/frozen>');
  process.exit(1);
}
const scratch = fs.mkdtempSync(join(tmpdir(), 'codegenie-freeze-'));
try {
  await gatherThrice(join(scratch, 'repo'), join(scratch, 'home'));
  keep(join(scratch, 'repo'), join(FROZEN, name));
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
