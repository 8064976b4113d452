import { makeFolder, makeRepository, readTree, type FileTree } from '@codegenie/testing';
import { join } from 'node:path';
import { gather, type GatherOptions, type GatherReport } from '../src';

export const SOURCES = {
  'src/a.ts': 'export {};\n',
  'main.go': 'package main\n',
  'README.md': '# a\n',
};

export function project(files: FileTree = SOURCES, make = makeRepository) {
  const root = make(files);
  const home = makeFolder();
  const events: string[] = [];
  const log = (event: string) => void events.push(event);
  const options = { home, logger: { debug: log, info: log, warn: log, error: log } };
  return {
    root,
    home,
    events,
    options,
    context: join(root, '.codegenie/context'),
    cache: join(root, '.codegenie/cache'),
    run: (more: GatherOptions = {}) => gather(root, { ...options, ...more }),
  };
}

/** The files of `context/`, without the run records. */
export function artifactOf({ artifactPath }: GatherReport) {
  const files = Object.entries(readTree(join(artifactPath, '..')));
  return Object.fromEntries(files.filter(([name]) => !name.startsWith('runs/')));
}

export function recordsIn(context: string) {
  return Object.values(readTree(join(context, 'runs'))).map((text) => JSON.parse(text));
}

export function probesRun({ executions }: Pick<GatherReport, 'executions'>) {
  return Object.keys(executions).filter((name) => executions[name]?.kind === 'ran');
}

/** Moves the wall clock ahead, so that files are older than the stat memo's window of 2 s. */
export function moveClock(ms: number) {
  jest.spyOn(Date, 'now').mockImplementation(() => new Date().getTime() + ms);
}
