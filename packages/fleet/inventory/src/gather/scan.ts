import { CodegenieError } from '@codegenie/errors';
import { scriptGaps, type BuiltInFacts } from '@codegenie/probes/facts';
import { readFile } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { rowsOf } from '../rows';
import { pathsOf } from '../rows/paths';
import { folderOf, readEntry, readPaths, writeEntry, type Header } from '../store';
import { storedGaps } from './stored-gaps';
import { unreadFiles } from './unread-files';

export const scanRequest = z.object({
  store: z.string(),
  key: z.string(),
  name: z.string(),
  /** A mirror if there is a `commit`, and otherwise a folder to read as it is. */
  path: z.string(),
  commit: z.string().optional(),
  branch: z.string().optional(),
  home: z.string(),
  plugins: z.string().optional(),
  client: z.object({ version: z.string(), commit: z.string().nullable() }),
});

export type ScanRequest = z.infer<typeof scanRequest>;

/** Gathers one repository into the store. */
export type Scanner = (
  request: ScanRequest,
) => Promise<Pick<Header, 'digest' | 'commit' | 'failed_probes'>>;

function factsIn(context: string, probes: readonly string[]): Partial<BuiltInFacts> {
  const entries = probes.map((probe) => {
    const read = readFile(join(context, 'raw', `${probe}.json`), 2 ** 29);
    if (read.ok) return [probe, JSON.parse(String(read.value))] as const;
    throw new CodegenieError(
      'FACTS_UNAVAILABLE',
      `the facts of ${probe} cannot be read`,
      'gather again',
    );
  });
  return Object.fromEntries(entries);
}

const SEARCHED = [
  'build_system',
  'ci',
  'containers',
  'dependencies',
  'deployment',
  'gaps',
  'index_health',
  'language_detection',
  'ownership',
];

/** A commit's paths never change, so they are listed once. */
function storedPaths({ store, key, commit }: ScanRequest): string[] | undefined {
  const entry = readEntry(store, key);
  const isSame = typeof entry === 'object' && entry.source === 'remote' && entry.commit === commit;
  return isSame ? readPaths(store, key, entry) : undefined;
}

/** The scanner that works in this process. */
export const scan: Scanner = async (request) => {
  const { store, key, name, path, commit, home, plugins, client } = request;
  const { collect, gather } = await import('@codegenie/gather');
  const place = { out: folderOf(store, key), ref: commit, home, plugins };
  const report = await gather(path, { ...place, client });
  const { artifactPath, envelope, executions, roleOf } = report;
  const failed = Object.entries(executions).flatMap(([probe, one]) =>
    one.kind === 'ran' && one.status !== 'ok' ? [probe] : [],
  );
  const succeeded = SEARCHED.filter((probe) => probe in envelope.probes && !failed.includes(probe));
  const facts = factsIn(dirname(artifactPath), succeeded);
  const unread = unreadFiles(facts, roleOf);
  const paths =
    storedPaths(request) ??
    pathsOf(facts, (await collect(path, { ...place, only: ['ownership'] })).files);
  const { searchGaps } = await import('./search-gaps');
  const unseen = await searchGaps(facts, paths, roleOf, (only) =>
    collect(path, { ...place, only }),
  );
  const about = {
    name,
    source: commit === undefined ? ('worktree' as const) : ('remote' as const),
    branch: request.branch ?? null,
    commit: envelope.repo.git_commit,
    gathered_at: new Date().toISOString().replace(/\.\d+Z$/, 'Z'),
    failed_probes: failed,
    unread_files: unread,
    gaps: storedGaps(
      [...(facts.gaps?.gaps ?? []), ...scriptGaps(facts.language_detection, roleOf), ...unseen],
      unread,
    ),
  };
  const { keepSubjects } = await import('./keep-subjects');
  const digest = await keepSubjects(request, report, paths, place);
  return writeEntry(store, key, { ...about, subjects_digest: digest }, rowsOf(facts), paths);
};
