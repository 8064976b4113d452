import { alignColumns, inert } from '@codegenie/command-line';
import { lineFor, type Repository } from '@codegenie/fleet';
import type { Finding } from '@codegenie/inventory';
import type { Format } from '../commands/find';
import { csvLine } from './csv';

type Match = NonNullable<Finding['match']>;
type Write = (text: string) => void;

/** All but the table print as they go, so that a large answer is never held. */
interface Printer {
  add(repository: Repository, match: Match): void;
  end(): void;
}

const FIELDS = [
  'repository',
  'commit',
  'gathered_at',
  'match',
  'kind',
  'ecosystem',
  'name',
  'version',
  'range',
  'digest',
  'direct',
  'scope',
  'role',
  'file',
  'line',
  'claimed',
  'vuln',
  'fixed_in',
] as const;

type Fields = Readonly<Record<(typeof FIELDS)[number], string | number | boolean | null>>;

/** A repository that is selected for lacking something gets one row, with no fact in it. */
function recordsOf({ name }: Repository, { verdict, commit, gatheredAt, rows }: Match): Fields[] {
  return (rows.length > 0 ? rows : [undefined]).map((row) => ({
    repository: name,
    commit,
    gathered_at: gatheredAt,
    match: row?.match ?? verdict,
    kind: row?.kind ?? null,
    ecosystem: row?.ecosystem ?? null,
    name: row?.name ?? null,
    version: row?.version ?? null,
    range: row?.range ?? null,
    digest: row?.digest ?? null,
    direct: row?.direct ?? null,
    scope: row?.scope ?? null,
    role: row?.role ?? null,
    file: row?.file ?? null,
    line: row?.line ?? null,
    claimed: row?.claimed ?? null,
    vuln: row?.vuln?.ids[0] ?? null,
    fixed_in: row?.vuln?.fixed_in ?? null,
  }));
}

function tableCells(record: Fields): string[] {
  const text = (field: keyof Fields): string => String(record[field] ?? '');
  const version = text('version') || text('range') || text('digest').slice(0, 19) || '-';
  const place = record.line === null ? text('file') : `${text('file')}:${text('line')}`;
  return [
    text('repository'),
    text('commit').slice(0, 12) || '-',
    text('gathered_at').replace(/:\d\dZ$/, 'Z'),
    text('match'),
    text('name') || '-',
    record.claimed === null ? version : `${version.slice(0, 12)} (${text('claimed')})`,
    (place || '-') + (record.role === null || record.role === 'main' ? '' : ` (${text('role')})`),
  ].map(inert);
}

function table(write: Write, width?: number): Printer {
  const rows = [['REPOSITORY', 'COMMIT', 'GATHERED', 'MATCH', 'NAME', 'VERSION', 'WHERE']];
  return {
    add(repository, match): void {
      for (const record of recordsOf(repository, match)) rows.push(tableCells(record));
    },
    end: () => write(rows.length > 1 ? `${alignColumns(rows, width).join('\n')}\n` : ''),
  };
}

function json(write: Write): Printer {
  let lead = '[';
  return {
    add(repository, match): void {
      const lines = recordsOf(repository, match).map((record) => `\n  ${JSON.stringify(record)}`);
      write(lead + lines.join(','));
      lead = ',';
    },
    end: () => write(lead === '[' ? '[]\n' : '\n]\n'),
  };
}

function csv(write: Write): Printer {
  write(csvLine(FIELDS));
  const lineOf = (record: Fields): string => csvLine(FIELDS.map((field) => record[field]));
  return {
    add: (repository, match) => write(recordsOf(repository, match).map(lineOf).join('')),
    end: () => undefined,
  };
}

function repos(write: Write): Printer {
  return { add: ({ entry }) => write(`${lineFor(entry)}\n`), end: () => undefined };
}

export const PRINTERS: Readonly<Record<Format, (write: Write, width?: number) => Printer>> = {
  table,
  json,
  csv,
  repos,
};
