import { cite, section, type Section } from '@codegenie/answer-kit';
import {
  isJsonObject,
  type JsonObject,
  type JsonValue,
  type ProbeOutput,
} from '@codegenie/probe-contract';

/** Too wide for a table, and said again by other columns. */
const HIDDEN = 'purl';
/** A list that is wider than this is counted, and any other cell is cut at twice this. */
const WIDEST_CELL = { narrow: 32, wide: 600 };
const COUNTED = /^\(\d+\)$/;

function cellOf(value: JsonValue | undefined, widest = WIDEST_CELL.narrow): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object') return String(value);
  const items: readonly JsonValue[] = isJsonObject(value)
    ? Object.entries(value).map(([key, inner]) => `${key} ${cellOf(inner)}`)
    : value;
  const joined = items.some((item) => typeof item === 'object')
    ? undefined
    : items.map((item) => cellOf(item)).join(', ');
  return joined === undefined || (joined.length > widest && items.length > 1)
    ? `(${items.length})`
    : joined;
}

function clipped(cell: string, widest: number): string {
  const text = cell.trim().replace(/@sha256:\w+/g, '');
  const short =
    widest === WIDEST_CELL.wide ? text.replaceAll('\n', ' ⏎ ') : text.replace(/\n[^]*/, ' …');
  return short.length > 2 * widest ? `${short.slice(0, 2 * widest - 1)}…` : short;
}

/** A row about a whole file opens with it, and any other closes with its place. */
function flattened(row: JsonObject): JsonObject {
  const fields = Object.entries(row).flatMap(([key, value]): [string, JsonValue][] =>
    isJsonObject(value) ? Object.entries(value) : [[key, value]],
  );
  const { file, line, ...rest } = Object.fromEntries(fields.filter(([key]) => key !== HIDDEN));
  if (typeof file !== 'string') return row;
  return typeof line === 'number' ? { ...rest, where: cite({ file, line }) } : { file, ...rest };
}

function fieldOfEach(list: JsonValue | undefined, key: string): string[] {
  return Array.isArray(list) ? list.filter(isJsonObject).map((one) => cellOf(one[key])) : [];
}

/** A pipeline is its jobs, and a Dockerfile's stages are told by their bases. */
function reshaped(row: JsonObject): JsonObject[] {
  const { jobs, stages, ...rest } = row;
  if ('purl' in row && Array.isArray(row.depends_on))
    return [{ ...row, depends_on: row.depends_on.length || null }];
  if (Array.isArray(jobs) && jobs.length > 0)
    return jobs.filter(isJsonObject).map((job) => ({ ...rest, ...job }));
  if (Array.isArray(row.charts))
    return [
      {
        ...row,
        charts: row.charts.filter(isJsonObject).map((one) =>
          Object.values(one)
            .map((part) => cellOf(part))
            .join(' '),
        ),
      },
    ];
  if (!Array.isArray(stages)) return [row];
  const bases = fieldOfEach(stages, 'base').join(' → ');
  const copied = fieldOfEach(rest.copies_from, 'image');
  const installs = fieldOfEach(rest.installs, 'packages').flat();
  return [{ stages: bases, ...rest, copies_from: copied, installs }];
}

/** A column is left out if every row has its usual value, which for most is `false`. */
const USUAL: Readonly<Record<string, JsonValue | undefined>> = { role: 'main', in_sync: '' };

function table(title: string, items: readonly JsonValue[]): Section[] {
  const rows = items
    .flatMap((item) => (isJsonObject(item) ? reshaped(item) : [{ value: item }]))
    .map(flattened);
  const isTelling = (key: string): boolean =>
    rows.some((row) => cellOf(row[key]) !== '' && row[key] !== (USUAL[key] ?? false));
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))].filter(isTelling);
  const jobs = items.flatMap((item) => (isJsonObject(item) && item.jobs) || []).length;
  const count = jobs > items.length ? `${items.length}, with ${jobs} jobs` : items.length;
  const cellsWithin = (widest: number): string[][] => [
    columns.map((key) => key.toUpperCase()),
    ...rows.map((row) =>
      columns.map((key) =>
        key === 'where' || key === 'file'
          ? cellOf(row[key])
          : clipped(cellOf(row[key], widest), widest),
      ),
    ),
  ];
  if (rows.length === 0) return [];
  const wideRows = (): string[][] => cellsWithin(WIDEST_CELL.wide);
  return [{ title: `${title} (${count})`, rows: cellsWithin(WIDEST_CELL.narrow), wideRows }];
}

function legendOf(tables: readonly Section[]): Section[] {
  const note = 'A number in brackets counts a list that does not fit. --json has all.';
  const hasCounts = tables.some(({ rows }) =>
    rows.some((row) => row.some((cell) => COUNTED.test(cell))),
  );
  return hasCounts ? [{ title: '', rows: [[note]], wideRows: () => [] }] : [];
}

/** Any probe's facts, a plugin's too, with a table for each list. */
export function describeFacts({
  rawArtifacts,
  confidence,
  warnings,
  errors,
}: ProbeOutput): Section[] {
  const entries = Object.entries(rawArtifacts);
  const singles = flatEntries(
    Object.fromEntries(entries.filter(([, value]) => !Array.isArray(value))),
  );
  const tables = entries.flatMap(([key, value]) => (Array.isArray(value) ? table(key, value) : []));
  const problems = [...errors, ...warnings].map(({ file, line, message }) => [
    file === undefined ? '' : cite({ file, line }),
    message,
  ]);
  return [
    ...section('', singles.length + tables.length === 0 ? [['nothing found']] : singles),
    ...tables,
    ...legendOf(tables),
    ...section(`Problems (confidence is ${confidence})`, problems),
  ];
}

function flatEntries(facts: JsonObject, prefix = ''): string[][] {
  return Object.entries(facts).flatMap(([key, value]) =>
    isJsonObject(value) && prefix === ''
      ? flatEntries(value, `${key}.`)
      : cellOf(value) === ''
        ? []
        : [[prefix + key, cellOf(value)]],
  );
}
