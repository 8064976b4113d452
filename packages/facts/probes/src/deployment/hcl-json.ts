// HCL's JSON syntax, in which only the schema tells a label from a block or an attribute.
import { err, ok, type Result } from '@codegenie/errors';
import { entriesOf, itemsOf, oneOrMany, parseJson, textOf, type Node } from '@codegenie/parsers';
import type { ReadProblem } from '@codegenie/probe-contract';
import type { Entry } from './hcl';

/** How many labels each type of block has, by the block that it is in. */
const LABELS = new Map(
  Object.entries({
    '/terraform': 0,
    '/provider': 1,
    '/module': 1,
    '/resource': 2,
    'terraform/required_providers': 0,
    'terraform/cloud': 0,
    'terraform/backend': 1,
  }),
);
const STRING = /"[^"\\]*(?:\\[^][^"\\]*)*"?(\s*:)?/g;

/** A name may be repeated in one object, and each counts. A JSON parser would keep only the last. */
function withNumberedNames(text: string): string {
  return text.replace(STRING, (string: string, colon: string | undefined, offset: number) =>
    colon === undefined ? string : `"${offset} ${string.slice(1)}`,
  );
}

/** Wherever an object may stand, so may a list of objects. */
function propertiesOf(node: Node): [name: string, value: Node][] {
  return oneOrMany(node)
    .flatMap(entriesOf)
    .map(([name, value]) => [name.slice(name.indexOf(' ') + 1), value]);
}

function blocksOf(name: string, count: number, labels: readonly string[], node: Node): Entry[] {
  if (labels.length < count)
    return propertiesOf(node).flatMap(([label, value]) =>
      blocksOf(name, count, [...labels, label], value),
    );
  return (node.kind === 'map' ? [node] : itemsOf(node)).map((body) => ({
    name,
    labels,
    isBlock: true,
    text: undefined,
    entries: bodyOf(name, body),
    line: node.line,
  }));
}

function attributeOf(name: string, value: Node, entries: readonly Entry[]): Entry {
  const text = textOf(value);
  const isLiteral = text !== undefined && !/[$%]\{/.test(text);
  return {
    name,
    labels: [],
    isBlock: false,
    text: isLiteral ? text : undefined,
    entries,
    line: value.line,
  };
}

function bodyOf(type: string, body: Node): Entry[] {
  return propertiesOf(body).flatMap(([name, value]) => {
    if (name === '//') return [];
    const count = LABELS.get(`${type}/${name}`);
    if (count !== undefined) return blocksOf(name, count, [], value);
    const fields = propertiesOf(value).map(([key, field]) => attributeOf(key, field, []));
    return [attributeOf(name, value, fields)];
  });
}

/** The outline that `parseHcl` gives for the same Terraform settings in the native syntax. */
export function parseHclJson(source: string): Result<readonly Entry[], ReadProblem> {
  const parsed = parseJson(withNumberedNames(source));
  if (!parsed.ok) return parsed;
  if (parsed.value.kind === 'scalar')
    return err({ code: 'BAD_SHAPE', message: 'the file is not a Terraform configuration' });
  return ok(bodyOf('', parsed.value));
}
