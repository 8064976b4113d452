import type { Result } from '@codegenie/errors';
import { parse, TomlError } from 'smol-toml';
import { MAX_DEPTH } from '../limits';
import type { Node } from '../node';
import { bounded, refuse, type ParseProblem } from '../problem';
import { readTree } from './tree';

// The library's errors have no code. Its own words come before any excerpt of the file.
const TOO_DEEP = 'Invalid TOML document: document contains excessively nested';

/** Reads TOML. An empty file is an empty table. */
export function parseToml(text: string): Result<Node, ParseProblem> {
  return bounded(text, 'badToml', (normalized) => {
    validate(normalized);
    return readTree(normalized);
  });
}

function validate(text: string): void {
  try {
    parse(text, { maxDepth: MAX_DEPTH, integersAsBigInt: 'asNeeded' });
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    refuse(thrown.message.startsWith(TOO_DEEP) ? 'tooDeep' : 'badToml', thrown.line);
  }
}
