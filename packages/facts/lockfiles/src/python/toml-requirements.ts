import { err, type Result } from '@codegenie/errors';
import { at, itemsOf, keysOf, parseToml, textOf, textsOf, type Node } from '@codegenie/parsers';
import type { ReadProblem } from '@codegenie/probe-contract';
import { pinnedVersion } from '@codegenie/versions';
import { textFormat, type Format } from '../format';
import { versionLineOf } from '../version-line';
import { canonicalName } from './names';
import { conditionOf, locate, parseRequirement } from './requirement';
import type { Requirement } from './requirement';

export type Stated = { readonly value: string; readonly line: number };

export type Script = { readonly name: string; readonly command: string };

/** A format in TOML, where an empty file would pass for an empty table. */
export function tomlFormat<Facts>(
  id: string,
  files: readonly string[],
  read: (root: Node) => Result<Facts, ReadProblem>,
): Format<Facts> {
  return textFormat(id, files, (text) => {
    const parsed = parseToml(text);
    if (!parsed.ok) return parsed;
    if (keysOf(parsed.value).length > 0) return read(parsed.value);
    return err({ code: 'EMPTY_FILE', message: 'the file is empty' });
  });
}

export function statedIn(node: Node | undefined): Stated[] {
  const value = textOf(node);
  return node && value ? [{ value, line: node.line }] : [];
}

/** A list of PEP 508 strings. */
export function requirementsIn(list: Node | undefined): Requirement[] {
  return itemsOf(list).flatMap((item) => parseRequirement(textOf(item) ?? '', item.line) ?? []);
}

const PLATFORM_KEYS = [
  'platform',
  'sys_platform',
  'platform_system',
  'platform_machine',
  'os_name',
];

function conditionIn(node: Node): Requirement['condition'] {
  if (at(node, 'python') ?? at(node, 'python_version')) return 'python';
  if (PLATFORM_KEYS.some((key) => at(node, key))) return 'platform';
  return conditionOf(textOf(at(node, 'markers')));
}

/** `name = "range"` or `name = { version = "range", … }`, as Poetry and Pipenv write it. */
export function keyedRequirement(name: string, node: Node): Requirement {
  const range = textOf(node) ?? textOf(at(node, 'version')) ?? null;
  const location = textOf(at(node, 'path') ?? at(node, 'file') ?? at(node, 'url'));
  const located = location === undefined ? undefined : locate(location);
  // A bare version is an exact one.
  const exact = range?.trim().replace(/^=?\s*(?=\d)/, '==') ?? null;
  return {
    name: canonicalName(name),
    range,
    version:
      (exact?.endsWith('.x') ? null : pinnedVersion('pypi', exact)) ?? located?.version ?? null,
    extras: textsOf(at(node, 'extras')).map(canonicalName),
    condition: conditionIn(node),
    path: located?.path ?? null,
    line: node.line,
    rangeLine: versionLineOf(node),
  };
}
