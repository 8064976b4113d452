// Plans how one Codex home's state joins the shared state. It reads, and writes nothing.
import { kindOf, realPathOf } from '@codegenie/safe-fs';
import { readFileSync, readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { namesIn, SQLITE_FILE } from './homes';

/** The allowlist. A `log` has independent lines, so any two of them merge. */
export const SHARED = {
  sessions: 'folder',
  archived_sessions: 'folder',
  skills: 'folder',
  'history.jsonl': 'log',
  'session_index.jsonl': 'log',
  'config.toml': 'file',
  'AGENTS.md': 'file',
} as const;

/** Codex unpacks its built-in skills here, afresh for each version. */
const REGENERATED = 'skills/.system';
const CREDENTIALS = ['auth.json', '.credentials.json'];

/** `path` is relative to both the home and the shared folder. */
export type Step =
  | { readonly kind: 'move'; readonly path: string }
  | { readonly kind: 'append'; readonly path: string; readonly bytes: Buffer }
  | { readonly kind: 'conflict'; readonly path: string; readonly reason: string };

/** What `own` has more of than `shared`, so that a line which was written twice stays twice. */
function missingLines(own: Buffer, shared: Buffer): Buffer {
  // Latin-1 keeps every byte, even of a line that was cut in mid-character.
  const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').split('\n').filter(Boolean);
  const counts = new Map<string, number>();
  for (const line of linesOf(shared)) counts.set(line, (counts.get(line) ?? 0) + 1);
  const missing = linesOf(own).filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0;
  });
  const isTorn = missing.length > 0 && shared.length > 0 && shared.at(-1) !== 0x0a;
  return Buffer.from((isTorn ? '\n' : '') + missing.map((line) => `${line}\n`).join(''), 'latin1');
}

function planFile(path: string, own: Buffer, shared: Buffer): Step[] {
  if (Object.entries(SHARED).some(([name, kind]) => name === path && kind === 'log'))
    return [{ kind: 'append', path, bytes: missingLines(own, shared) }];
  // A conversation only grows, so the longer copy of one holds the shorter.
  const holds = (whole: Buffer, part: Buffer): boolean =>
    part.length === 0 ||
    part.equals(path.endsWith('.jsonl') ? whole.subarray(0, part.length) : whole);
  if (holds(shared, own)) return [];
  return [
    holds(own, shared)
      ? { kind: 'move', path }
      : { kind: 'conflict', path, reason: 'differs from the shared copy' },
  ];
}

/** A link may lead nowhere for now, as to a disk that is not mounted. */
function isSameTarget(link: string, other: string): boolean {
  const target = realPathOf(link);
  if (target !== undefined) return target === realPathOf(other);
  return kindOf(other) === 'link' && readlinkSync(link) === readlinkSync(other);
}

function planEntry(home: string, shared: string, path: string): Step[] {
  const from = join(home, path);
  const to = join(shared, path);
  const own = kindOf(from);
  const theirs = kindOf(to);
  const conflict = (reason: string): Step[] => [{ kind: 'conflict', path, reason }];
  if (own === 'missing' || (path === REGENERATED && theirs !== 'missing')) return [];
  if (CREDENTIALS.includes(basename(path)) || SQLITE_FILE.test(path))
    return conflict('is a credential or a database, which are never shared');
  if (own === 'folder' && (theirs === 'folder' || theirs === 'missing'))
    return namesIn(from).flatMap((name) => planEntry(home, shared, join(path, name)));
  if (own === 'link' && (isSameTarget(from, to) || readlinkSync(from) === to)) return [];
  if (own === 'link' && !path.includes('/')) return conflict('is a link to somewhere else');
  if (theirs === 'missing') return [{ kind: 'move', path }];
  if (own !== 'file' || theirs !== 'file') return conflict('differs from the shared copy');
  return planFile(path, readFileSync(from), readFileSync(to));
}

export function planMerge(home: string, shared: string): Step[] {
  return Object.keys(SHARED).flatMap((name) => planEntry(home, shared, name));
}
