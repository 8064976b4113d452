import type { Result } from '@codegenie/errors';
import type { Node } from '../node';
import { bounded, type ParseProblem } from '../problem';
import { readDirectly } from './direct';
import { readWithLibrary, type Dialect } from './library';

/** Reads strict JSON. Of two equal keys the last wins, as in `JSON.parse`. */
export function parseJson(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badJson', (normalized) => read(normalized, 'json'));
}

/** Reads JSON with comments and trailing commas. */
export function parseJsonc(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badJson', (normalized) => read(normalized, 'jsonc'));
}

function read(text: string, dialect: Dialect): Node {
  return readDirectly(text, dialect) ?? readWithLibrary(text, dialect);
}
