// The overrides that a project has, and the edits that add or raise one.
import { CodegenieError } from '@codegenie/errors';
import { at, entriesOf, parseJsonc, parseYaml, textOf, type Node } from '@codegenie/parsers';
import { applyEdits, findNodeAtLocation, parseTree, type Edit } from 'jsonc-parser';
import type { Files } from '../files';
import type { Asker, Move } from '../recipe';
import { packagesIn } from './selectors';
import { allows, RULES, splitAlias, splitDescriptor } from './specifiers';

/** Where a tool keeps them. */
export interface Table {
  readonly file: string;
  readonly path: readonly string[];
}

interface Override extends Table {
  /** The packages that its keys name, as `name` or `name@range`. It is for the last. */
  readonly selector: readonly string[];
  readonly name: string;
  readonly range: string;
  readonly line: number;
}

function overridesUnder(
  node: Node | undefined,
  { file, path }: Table,
  above: readonly string[] = [],
): Override[] {
  return entriesOf(node).flatMap(([key, value]) => {
    const place = { file, path: [...path, key] };
    const range = textOf(value);
    const selector = [...above, ...packagesIn(key)];
    if (range === undefined) return overridesUnder(value, place, selector);
    return {
      ...place,
      selector,
      name: splitDescriptor(selector.at(-1) ?? '')[0],
      range,
      line: value.line,
    };
  });
}

function treeOf(files: Files, file: string): Node | undefined {
  const parsed = files.has(file)
    ? (file.endsWith('.json') ? parseJsonc : parseYaml)(files.text(file))
    : undefined;
  return parsed?.ok ? parsed.value : undefined;
}

export function overridesIn(files: Files, tables: readonly Table[]): Override[] {
  return tables.flatMap((table) =>
    overridesUnder(at(treeOf(files, table.file), ...table.path), table),
  );
}

function cannotEdit(file: string): CodegenieError {
  return new CodegenieError(
    'SETUP_NEEDED',
    `the overrides in ${file} cannot be edited as text`,
    'add the override yourself',
  );
}

/** jsonc-parser's own `modify` reformats the lines around an edit. */
function jsonEdit(text: string, path: readonly string[], value: string): Edit | undefined {
  const root = parseTree(text);
  const depth = path.findIndex(
    (_, index) => !root || !findNodeAtLocation(root, path.slice(0, index + 1)),
  );
  const node = root && findNodeAtLocation(root, depth < 0 ? [...path] : path.slice(0, depth));
  if (node && depth < 0)
    return { offset: node.offset, length: node.length, content: JSON.stringify(value) };
  if (node?.type !== 'object') return undefined;
  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '';
  const nested = path
    .slice(depth + 1)
    .reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
  const start = unit === '' ? '' : `\n${unit.repeat(depth + 1)}`;
  const property = `${start}${JSON.stringify(path[depth])}: ${JSON.stringify(nested, null, unit).replaceAll('\n', start)}`;
  const last = node.children?.at(-1);
  if (last) return { offset: last.offset + last.length, length: 0, content: `,${property}` };
  return {
    offset: node.offset,
    length: node.length,
    content: `{${property}${start.slice(0, -unit.length)}}`,
  };
}

function withYamlEntry(
  text: string,
  [table = '', key = '']: readonly string[],
  value: string,
): string | undefined {
  const entry = `'${key}': ${value}\n`;
  const ended = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  if (!new RegExp(`^${table}:`, 'm').test(text)) return `${ended}${table}:\n  ${entry}`;
  const block = new RegExp(`^${table}: *(?:#.*)?\\n(?=(?: *(?:#.*)?\\n)*( +)[^ #])`, 'm').exec(
    ended,
  );
  const end = block ? block.index + block[0].length : undefined;
  return block ? ended.slice(0, end) + (block[1] ?? '') + entry + ended.slice(end) : undefined;
}

function withValue(files: Files, { file, path }: Table, value: string, old?: Override): Files {
  const text = files.has(file) ? files.text(file) : '';
  let next: string | undefined;
  if (file.endsWith('.json')) {
    const edit = jsonEdit(text, path, value);
    next = edit && applyEdits(text, [edit]);
  } else if (old) {
    const lines = text.split('\n');
    const line = lines[old.line - 1] ?? '';
    const start = line.indexOf(old.range, line.search(/: /));
    next = lines
      .with(old.line - 1, line.slice(0, start) + value + line.slice(start + old.range.length))
      .join('\n');
  } else next = withYamlEntry(text, path, value);
  const edited = next === undefined ? files : files.withText(file, next);
  if (textOf(at(treeOf(edited, file), ...path)) !== value) throw cannotEdit(file);
  return edited;
}

export type PackageAsker = Extract<Asker, { kind: 'package' }>;

/**
 * Raises the overrides that hold a move back, and adds one for each package that does.
 * `selectorOf` gives its keys below the table, which is the first that is in use, or else the first.
 */
export function withOverrides(
  files: Files,
  moves: readonly Move[],
  tables: readonly Table[],
  selectorOf: (move: Move, asker: PackageAsker) => readonly string[],
): Files {
  const [table] = [...tables.filter((one) => overridesIn(files, [one]).length > 0), ...tables];
  let edited = files;
  for (const move of moves) {
    const { name, from, to, forced } = move;
    const held = overridesIn(edited, tables).filter(
      (one) => one.name === name && allows(one.range, from) && !allows(one.range, to),
    );
    if (forced.some(({ kind }) => kind === 'override'))
      for (const old of held)
        edited = withValue(edited, old, RULES.raise?.(old.range, to) ?? to, old);
    else if (table)
      for (const asker of forced.filter((one) => one.kind === 'package')) {
        const path = [...table.path, ...selectorOf(move, asker)];
        const old = overridesIn(edited, [table]).find(
          (one) => one.path.join('\0') === path.join('\0'),
        );
        edited = withValue(
          edited,
          { file: table.file, path },
          splitAlias(asker.range ?? '').prefix + to,
          old,
        );
      }
  }
  return edited;
}
