// The scratch folder of one run. Each copy in it has a folder for the repository and a home of its own.
import { CodegenieError } from '@codegenie/errors';
import type { RunResult } from '@codegenie/exec-allowlist';
import { isInside, makeScratchFolder, readFile, realPathOf } from '@codegenie/safe-fs';
import { maskCredentials } from '@codegenie/sanitizer';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { LARGEST_FILE } from '../files';
import type { FixOptions } from '../options';
import type { Copy, CopyOptions, Workbench } from '../recipe';
import { openHttp } from './http';
import { launcherFor, type Launcher } from './launcher';

const LINES_SHOWN = 6;

export interface Scratch extends Workbench {
  readonly launch: Launcher;
  close(): Promise<void>;
}

export function homeOf({ env }: Pick<FixOptions, 'env'>): string {
  return env.HOME || homedir();
}

/** The lines that most likely say why a program failed. */
export function complaintIn({ stdout, stderr }: RunResult, folder: string): string {
  const lines = stripVTControlCharacters(`${stdout.toString()}\n${stderr}`)
    .replaceAll(`${folder}/`, '')
    .replaceAll(folder, '.')
    .split('\n')
    .map((line) => line.trim().slice(0, 300))
    .filter((line) => /\w/.test(line) && !/^at |complete log|warn/i.test(line));
  const first = lines.findIndex((line) =>
    /error|err[_!]|fail|not ok|YN00(?!00|02|13|60|86)/i.test(line),
  );
  return maskCredentials(
    (first < 0 ? lines.slice(-LINES_SHOWN) : lines.slice(first, first + LINES_SHOWN)).join('\n'),
  );
}

function copyIn(
  folder: string,
  cache: string,
  launch: Launcher,
  { runs, mode }: CopyOptions & { mode: 'none' | 'fs-only' },
): Copy {
  const path = join(folder, 'repository');
  const home = join(folder, 'home');
  const temporary = join(folder, 'tmp');
  for (const one of [path, home, temporary, cache]) mkdirSync(one, { recursive: true });
  const leaves = (file: string): CodegenieError =>
    new CodegenieError(
      'CHECK_FAILED',
      `${file} leads out of the scratch copy`,
      'look at what the repository runs',
    );
  return {
    path,
    home,
    cache,
    isUntrusted: runs !== undefined,
    write(file, content): void {
      const target = resolve(path, file);
      // What has run in the copy may have left links in it.
      let parent = dirname(target);
      while (realPathOf(parent) === undefined) parent = dirname(parent);
      if (!isInside(folder, realPathOf(parent) ?? '/')) throw leaves(file);
      mkdirSync(dirname(target), { recursive: true });
      rmSync(target, { force: true });
      writeFileSync(target, content, { flag: 'wx' });
    },
    read(file): Buffer {
      const real = realPathOf(resolve(path, file));
      if (real !== undefined && !isInside(folder, real)) throw leaves(file);
      const found = real === undefined ? undefined : readFile(real, LARGEST_FILE);
      if (found?.ok) return found.value;
      throw new CodegenieError(
        'CHECK_FAILED',
        `the tool left no ${file}`,
        'run it yourself to see why',
      );
    },
    async run(program, args, { cwd = '.', env, readable } = {}): Promise<string> {
      const result = await launch(
        {
          argv: [program, ...args],
          cwd: join(path, cwd),
          env: { HOME: home, TMPDIR: temporary, ...env },
        },
        runs === undefined ? undefined : { runs, mode, readable, workspace: dirname(folder) },
      );
      if (result.exitCode === 0) return result.stdout.toString();
      const command = [program, ...args.slice(0, 1)].join(' ');
      throw new CodegenieError(
        'CHECK_FAILED',
        `${command} failed: ${complaintIn(result, path)}`,
        'run it yourself to see more',
      );
    },
  };
}

export function openScratch(root: string, options: FixOptions): Scratch {
  const scratch = makeScratchFolder();
  const top = realPathOf(scratch.path) ?? scratch.path;
  const home = homeOf(options);
  const http = openHttp(options.env, options.signal);
  const launch = launcherFor(root, home, options);
  const mode = options.sandbox === 'none' ? 'none' : 'fs-only';
  return {
    env: options.env,
    home,
    launch,
    fetch: (url, more) => http.fetch(url, more),
    async inCopy<Value>(
      work: (copy: Copy) => Promise<Value>,
      { runs }: CopyOptions = {},
    ): Promise<Value> {
      // The repository's code can write to all of its area, so trusted tools share nothing with it.
      const area = join(top, runs === undefined ? 'trusted' : 'untrusted');
      mkdirSync(area, { recursive: true });
      const folder = mkdtempSync(join(area, 'copy-'));
      try {
        return await work(copyIn(folder, join(area, 'cache'), launch, { runs, mode }));
      } finally {
        rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
      }
    },
    async close(): Promise<void> {
      await http.close();
      scratch.remove();
    },
  };
}
