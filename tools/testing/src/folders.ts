import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';

export type FileTree = Readonly<Record<string, string | Uint8Array>>;

const PARENT = process.env.TEST_TMPDIR ?? os.tmpdir();

const made: string[] = [];

afterAll(() => {
  for (const folder of made) fs.rmSync(folder, { recursive: true, force: true });
});

export function writeFiles(root: string, files: FileTree): void {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}

/** A temporary folder that is removed when the test file ends. */
export function makeFolder(files: FileTree = {}): string {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(PARENT, 'codegenie-test-')));
  made.push(root);
  writeFiles(root, files);
  return root;
}

/** Runs git with none of the user's settings, and with fixed dates so that commit ids repeat. */
export function git(cwd: string, ...args: string[]): string {
  const date = '2020-01-02T03:04:05Z';
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_DATE: date,
    GIT_COMMITTER_DATE: date,
  };
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.test'];
  return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

/** A temporary git repository with `files` in its one commit. */
export function makeRepository(files: FileTree = {}): string {
  const root = makeFolder(files);
  git(root, 'init', '-q');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'start');
  return root;
}

/** Every regular file below `root`, as relative path → text. */
export function readTree(root: string): Record<string, string> {
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.lstatSync(path.join(root, name)).isFile());
  return Object.fromEntries(
    files.map((name) => [name, fs.readFileSync(path.join(root, name), 'utf8')]),
  );
}
