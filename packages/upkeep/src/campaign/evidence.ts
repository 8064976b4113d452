import { diff, diffMarkdown } from '@codegenie/answers';
import type { Mirror } from '@codegenie/fleet';
import { gather, type Collected, type GatherReport } from '@codegenie/gather';
import { judge, rowsOf, type Judgement, type Query } from '@codegenie/inventory';
import { listFolder, readFile } from '@codegenie/safe-fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { factsAt, scanOptions } from '../crew/facts';
import { askMirror, fileWithMarkers, setback } from '../crew/shift';
import type { Session } from '../session';
import type { Site } from '../sites';
import { parsedAs } from '../stored';

/** Every other warning about a file means that some of it went unread. */
const STILL_READ = ['RIVAL_LOCKS', 'UNRESOLVED_EXTENDS'];

export interface Evidence {
  /** `codegenie diff`, as Markdown. */
  readonly diff: string;
  readonly auditDigest: string;
}

export function judgeFacts(query: Query, { outputs }: Collected): Judgement {
  const failed = Object.entries(outputs).find(([, output]) => output.errors.length > 0);
  if (failed) throw setback(`its ${failed[0]} probe failed`);
  return judge(
    query,
    rowsOf(
      Object.fromEntries(
        Object.entries(outputs).map(([probe, output]) => [probe, output.rawArtifacts]),
      ),
    ),
  );
}

export function describeMatches({ rows }: Judgement): string[] {
  return rows.map(
    ({ name, version, range, file, line }) =>
      `${name} ${version ?? range ?? ''}`.trim() +
      (file === null ? '' : ` in ${file}${line === null ? '' : `:${line}`}`),
  );
}

/** A condition also stops holding when the file that says so can no longer be read. */
function newlyUnread(before: Collected, after: Collected): string | undefined {
  const unreadIn = ({ outputs }: Collected): string[] =>
    Object.values(outputs).flatMap(({ warnings }) =>
      warnings.flatMap(({ code, file }) =>
        file !== undefined && !STILL_READ.includes(code) ? [file] : [],
      ),
    );
  const known = new Set(unreadIn(before));
  return unreadIn(after).find((file) => !known.has(file));
}

function auditDigestOf({ artifactPath, runId }: GatherReport): string {
  const runs = join(dirname(artifactPath), 'runs');
  const name = listFolder(runs)?.find((entry) => entry.name.endsWith(`-${runId}.json`))?.name ?? '';
  const read = readFile(join(runs, name), 2 ** 24);
  return (
    parsedAs(z.object({ record_sha256: z.string() }), read.ok ? String(read.value) : '')
      ?.record_sha256 ?? 'none, as auditing is off'
  );
}

/** Gathers the commit from the mirror, and throws unless it is a true fix. */
export async function checkChange(
  session: Session,
  { site, mirror, query }: { site: Site; mirror: Mirror; query: Query },
  { base, commit }: { base: string; commit: string },
): Promise<Evidence> {
  const marked = await fileWithMarkers(mirror, commit, [base]);
  if (marked !== undefined) throw setback(`${marked} has conflict markers`);
  if (
    (await askMirror(
      mirror,
      'diff-tree',
      '-r',
      '--name-only',
      base,
      commit,
      '--',
      '.codegenie',
    )) !== ''
  )
    throw setback('it changed .codegenie/, which decides what is scanned');
  const [before, after] = [
    await factsAt(session, site, mirror, base),
    await factsAt(session, site, mirror, commit),
  ];
  const [still, broken] = [judgeFacts(query, after), newlyUnread(before, after)];
  if (broken !== undefined) throw setback(`the change leaves ${broken} unreadable`);
  if (still.verdict !== 'no')
    throw setback(
      [
        `the condition ${still.verdict === 'yes' ? 'still holds' : 'may still hold'}`,
        ...describeMatches(still).slice(0, 1),
      ].join(': '),
    );
  const auditDigest = auditDigestOf(await gather(mirror.path, scanOptions(session, site, commit)));
  return { diff: diffMarkdown(diff(before, after, { all: query.all })), auditDigest };
}
