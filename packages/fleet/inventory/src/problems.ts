import type { Fleet, Repository } from '@codegenie/fleet';
import { PROBES_BEHIND, type Kind } from './rows';
import { readEntry, readFailure, type Entry, type Header } from './store';

/** A reason why an answer may be incomplete. */
export interface Problem {
  /** A repository's name, or a line of the list. */
  readonly target: string;
  readonly reason: string;
}

export interface Reading<Value> {
  /** Absent if there is nothing to go by. */
  readonly facts?: { readonly header: Header; readonly value: Value };
  readonly problems: readonly Problem[];
}

const UNREAD = {
  missing: 'missing from the inventory',
  damaged: 'its entry in the inventory is damaged, or from another version',
};

export function problemsOfList({ badLines }: Pick<Fleet, 'badLines'>): Problem[] {
  return badLines.map(({ line, reason }) => ({ target: `line ${line} of the list`, reason }));
}

function factsIn<Value>(
  entry: Entry,
  parse: (rows: Buffer, header: Header) => Value,
): NonNullable<Reading<Value>['facts']> | 'damaged' {
  const { rows, ...header } = entry;
  try {
    return { header, value: parse(rows, header) };
  } catch (error) {
    if (error instanceof SyntaxError) return 'damaged';
    throw error;
  }
}

/** Several probes may stumble on one file, which is named once. */
function unreadIn(
  { unread_files: all }: Header,
  probes: readonly string[],
  hasAllRoles: boolean,
): string[] {
  const files = all.filter((one) => probes.includes(one.probe) && (one.is_main || hasAllRoles));
  return [
    ...new Map(
      files.map(({ file, reason }) => [file, `${file} was not fully read (${reason})`]),
    ).values(),
  ];
}

/** Reads a repository's entry, with all that casts doubt on its rows of these kinds. */
export function readFacts<Value>(
  store: string,
  { key, name }: Pick<Repository, 'key' | 'name'>,
  kinds: readonly Kind[],
  parse: (rows: Buffer, header: Header) => Value,
  hasAllRoles = false,
): Reading<Value> {
  const entry = readEntry(store, key);
  const failure = readFailure(store, key);
  const facts = typeof entry === 'string' ? entry : factsIn(entry, parse);
  const failed = failure && `its last gather failed (${failure.reason})`;
  if (typeof facts === 'string') {
    const reason = failed ? `${UNREAD[facts]}, and ${failed}` : UNREAD[facts];
    return { problems: [{ target: name, reason }] };
  }
  const needed = kinds.flatMap((kind) => PROBES_BEHIND[kind]);
  const reasons = [
    ...(failed ? [`${failed}, so its facts are from ${facts.header.gathered_at}`] : []),
    ...facts.header.failed_probes
      .filter((probe) => needed.includes(probe) || probe === 'gaps')
      .map((probe) => `its ${probe} probe failed`),
    ...unreadIn(facts.header, [...needed, 'index_health'], hasAllRoles),
  ];
  return { facts, problems: reasons.map((reason) => ({ target: name, reason })) };
}
