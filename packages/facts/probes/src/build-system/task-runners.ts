import { folderOf, type CommandName, type Commands } from '@codegenie/lockfiles';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { readEach } from '@codegenie/probe-kit';
import { JUSTFILES, MAKEFILES } from './inputs';
import { justfile } from './justfile';
import { makefile } from './makefile';

/** A Makefile or a justfile. */
export interface TaskRunner {
  readonly tool: string;
  readonly file: string;
  readonly tasks: readonly string[];
}

const RUNNERS = [
  { tool: 'just', globs: JUSTFILES, reader: justfile },
  { tool: 'make', globs: MAKEFILES, reader: makefile },
];

/** `install` is not among them: by convention it installs the product on the system, not its dependencies. */
const TASKS_FOR: Readonly<Record<CommandName, readonly string[]>> = {
  install: ['deps', 'install-deps', 'bootstrap', 'setup'],
  build: ['build'],
  test: ['test', 'tests'],
  lint: ['lint'],
  start: ['start', 'run', 'serve'],
};

/** Without a better word from the project, these GNU conventions will do. */
const LAST_RESORTS: Readonly<Partial<Record<CommandName, readonly string[]>>> = {
  build: ['all'],
  test: ['check'],
};

export async function findTaskRunners(
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<TaskRunner[]> {
  const runners = new Map<string, TaskRunner>();
  for (const { tool, globs, reader } of RUNNERS) {
    for (const [file, tasks] of await readEach(files, files.list(...globs), reader, warnings)) {
      const key = `${tool} ${folderOf(file)}`;
      // make prefers GNUmakefile to makefile, and that to Makefile.
      if (!runners.get(key)?.file.endsWith('GNUmakefile')) runners.set(key, { tool, file, tasks });
    }
  }
  return [...runners.values()];
}

function commandsAmong(runners: readonly TaskRunner[], wanted: typeof LAST_RESORTS): Commands {
  const commands = Object.entries(wanted).flatMap(([command, names]) => {
    const [typed] = names.flatMap((name) =>
      runners.filter(({ tasks }) => tasks.includes(name)).map(({ tool }) => `${tool} ${name}`),
    );
    return typed === undefined ? [] : [[command, typed] as const];
  });
  return Object.fromEntries(commands);
}

export function commandsOf(runners: readonly TaskRunner[]): {
  named: Commands;
  lastResort: Commands;
} {
  return {
    named: commandsAmong(runners, TASKS_FOR),
    lastResort: commandsAmong(
      runners.filter(({ tool }) => tool === 'make'),
      LAST_RESORTS,
    ),
  };
}
