// A requirements file as a list of pieces that join up to its text again.
import type { Needs } from '../../recipe';
import { canonical } from '../rules';
import type { Pin } from '../uv';

/** One pinned package. */
export interface Entry extends Pin {
  /** Its line, with those that continue it. */
  readonly statement: string;
  /** The indented comments below it, such as `# via flask`. */
  readonly annotation: string;
}

/** All that is not a pin stays a string. */
export type Piece = Entry | string;

const STATEMENT = /((?:.*\\\n)*.*\n?)((?:[ \t]+#.*\n?)*)/g;
const PIN =
  /^\s*([a-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*===?\s*([\w.+!-]+)(?![\w.+!*-])\s*(?:;([^\\#\n]*))?/i;

export function piecesOf(text: string): Piece[] {
  return Array.from(text.matchAll(STATEMENT), ([whole, statement = '', annotation = '']) => {
    const [, name, version = '', marker] = PIN.exec(statement) ?? [];
    if (name === undefined) return whole;
    const condition = marker?.replace(/\s--.*/, '').trim();
    return { name: canonical(name), version, marker: condition, statement, annotation };
  });
}

export function entriesOf(text: string): Entry[] {
  return piecesOf(text).filter((piece) => typeof piece !== 'string');
}

export function textOf(pieces: readonly Piece[]): string {
  return pieces
    .map((one) => (typeof one === 'string' ? one : one.statement + one.annotation))
    .join('');
}

export function isHashed({ statement }: Entry): boolean {
  return /\s--hash[= ]/.test(statement);
}

/** The edges that the `# via` comments give. */
export function needsOf(text: string): Needs {
  const needs = new Map<string, string[]>();
  for (const { name, statement, annotation } of entriesOf(text)) {
    const reasons = /#\s*via\b(.*)/s.exec(statement + annotation)?.[1] ?? '';
    for (const reason of reasons.split(/[#,]/).map((one) => canonical(one.trim())))
      needs.set(reason, [...(needs.get(reason) ?? []), name]);
  }
  return needs;
}
