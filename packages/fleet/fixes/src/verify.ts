// `--verify`: runs the project's tests on a whole copy, before any change and after each.
import { CodegenieError } from '@codegenie/errors';
import { modeOf } from '@codegenie/safe-fs';
import { chmodSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Files } from './files';
import type { FixOptions } from './options';
import type { Manager } from './recipe';
import { complaintIn, type Scratch } from './scratch/workbench';

/** Where these are committed, they describe the old versions. */
const INSTALLED = /(?:^|\/)(?:node_modules\/|\.pnp\.[\w.]+$)/;

export interface Verifier {
  /** Gives the check that passed, or undefined if the tests failed before the change too. Throws if the change breaks them. */
  check(files: Files): Promise<string | undefined>;
  readonly notes: readonly string[];
}

export interface Project {
  readonly root: string;
  readonly files: Files;
  /** Those whose packages the tests may need. */
  readonly managers: readonly Manager[];
}

export function verifierFor(
  command: readonly string[],
  project: Project,
  scratch: Scratch,
  options: FixOptions,
): Verifier {
  const [word = '', ...args] = command;
  const name = `"${command.join(' ')}"`;
  const runs = project.managers.find(({ installRuns }) => installRuns)?.installRuns;

  /** Gives the complaint, if they fail. */
  function runTests(files: Files): Promise<string | undefined> {
    return scratch.inCopy(
      async (copy) => {
        // The repository's own settings go in only afterwards, so that installing runs none of its code.
        for (const manager of project.managers) await manager.install?.(files, copy);
        for (const file of files.list().filter((one) => !INSTALLED.test(one))) {
          copy.write(file, files.read(file));
          chmodSync(join(copy.path, file), modeOf(join(project.root, file)) ?? 0o644);
        }
        // The copy's home has the user's registry login, so the tests get another, and do not see it.
        const home =
          options.sandbox === 'none' ? join(dirname(copy.path), 'test-home') : scratch.home;
        if (options.sandbox === 'none') mkdirSync(home);
        const program = word.includes('/') ? resolve(copy.path, word) : word;
        const result = await scratch.launch(
          {
            argv: [program, ...args],
            cwd: copy.path,
            env: { HOME: home, CI: 'true' },
            isUsersOwn: true,
          },
          { runs: 'the tests', mode: options.sandbox ?? 'fs-only', workspace: copy.path },
        );
        return result.exitCode === 0 ? undefined : complaintIn(result, copy.path);
      },
      { runs },
    );
  }

  const notes: string[] = [];
  let before: Promise<string | undefined> | undefined;
  return {
    notes,
    async check(files): Promise<string | undefined> {
      options.onProgress?.(`running ${name}`);
      const old = await (before ??= runTests(project.files));
      const now = await runTests(files);
      if (now === undefined) return `${name} passes`;
      if (old === undefined)
        throw new CodegenieError(
          'CHECK_FAILED',
          `${name} passed before the change, and fails after it: ${now}`,
          'the code has to change with the package',
        );
      if (notes.length === 0)
        notes.push(`${name} fails before the change too, so it shows nothing about it: ${old}`);
      return undefined;
    },
  };
}
