import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import * as path from 'node:path';

type Files = Readonly<Record<string, Buffer>>;

export interface Fixture {
  readonly name: string;
  readonly files: Files;
  /** Its `expected.json`. With `RECORD=<part of its name>`, `found` is written there first, to be read and checked. */
  readonly expected: (found: unknown) => unknown;
}

const FIXTURES = path.join(__dirname, '../../../fixtures');

function filesIn(root: string): Files {
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    names
      .filter((name) => fs.statSync(path.join(root, name)).isFile())
      .map((name) => [name, fs.readFileSync(path.join(root, name))]),
  );
}

/** JSON in which whatever fits on a line takes one. */
function render(value: unknown, indent = ''): string {
  const flat = JSON.stringify(value);
  if (flat.length <= 180 || typeof value !== 'object' || value === null) return flat;
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const parts = Object.entries(JSON.parse(flat) as object).map(
    ([key, inner]) =>
      `${indent}  ${open === '[' ? '' : `"${key}": `}${render(inner, `${indent}  `)}`,
  );
  return `${open ?? ''}\n${parts.join(',\n')}\n${indent}${close ?? ''}`;
}

/** Each `fixtures/<topic>/<name>/`, which holds a `repo/` and an `expected.json`. */
export function fixturesIn(topic: string): Fixture[] {
  return fs.readdirSync(path.join(FIXTURES, topic)).map((name) => {
    const file = path.join(FIXTURES, topic, name, 'expected.json');
    const expected = (found: unknown): unknown => {
      if (process.env.RECORD && name.includes(process.env.RECORD))
        fs.writeFileSync(file, `${render(found)}\n`);
      return JSON.parse(fs.readFileSync(file, 'utf8'));
    };
    return { name, files: filesIn(path.join(FIXTURES, topic, name, 'repo')), expected };
  });
}

function savedAs(
  how: string,
  encode: (text: string) => Buffer,
): { how: string; save: (files: Files) => Files } {
  const resave = (bytes: Buffer): Buffer =>
    isUtf8(bytes) && !bytes.includes(0) ? encode(bytes.toString().replace(/^\uFEFF/, '')) : bytes;
  return {
    how,
    save: (files) =>
      Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, resave(bytes)])),
  };
}

/** The ways in which editors save text, none of which may change a fact. */
export const SAVED_AS = [
  savedAs('CRLF', (text) => Buffer.from(text.replace(/\r?\n/g, '\r\n'))),
  savedAs('a BOM', (text) => Buffer.from(`\uFEFF${text}`)),
  savedAs('UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')),
];
