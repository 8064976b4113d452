import type { Result } from '@codegenie/errors';
import type { Node } from '../node';
import { bounded, refuse, type ParseProblem } from '../problem';
import { readWithLibrary } from './library';
import { readByLines } from './line-reader';
import type { YamlOptions } from './options';

/** Reads a file that holds one YAML document. */
export function parseYaml(text: string, options: YamlOptions = {}): Result<Node, ParseProblem> {
  return bounded(text, 'badYaml', (normalized) => {
    const [first, second] = readDocuments(normalized, options);
    return second === undefined ? first : refuse('secondDocument', second.line);
  });
}

/** Reads every document that is not empty. */
export function parseYamlDocuments(
  text: string,
  options: YamlOptions = {},
): Result<Node[], ParseProblem> {
  return bounded(text, 'badYaml', (normalized) => readDocuments(normalized, options));
}

function readDocuments(text: string, options: YamlOptions): [Node, ...Node[]] {
  const [first, ...rest] = readByLines(text, options) ?? readWithLibrary(text, options);
  return [first ?? refuse('empty'), ...rest];
}
