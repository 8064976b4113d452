// The `ignore_vulnerabilities` setting. A mistake in an entry is an error at that entry's line, since a
// misspelt `expires` would otherwise hide a finding for ever.
import { CodegenieError, nearest } from '@codegenie/errors';
import { at, keysOf, oneOrMany, textOf, type Node } from '@codegenie/parsers/plain-yaml';
import type { IgnoredVulnerability } from './settings';

export const EXAMPLE = '[{ id: CVE-2021-23337, reason: "no template is built from input" }]';

const FIELDS = ['id', 'reason', 'expires', 'package', 'justification'];
/** OpenVEX's. */
const JUSTIFICATIONS = [
  'component_not_present',
  'vulnerable_code_not_present',
  'vulnerable_code_not_in_execute_path',
  'vulnerable_code_cannot_be_controlled_by_adversary',
  'inline_mitigations_already_exist',
];

function isDay(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

function entryOf(node: Node, file: string): IgnoredVulnerability {
  function refuse(problem: string, hint: string): never {
    const message = `${file}:${node.line} has an ignored vulnerability ${problem}`;
    throw new CodegenieError('CONFIG_BAD_VALUE', message, hint);
  }
  const stray = keysOf(node).find((key) => !FIELDS.includes(key));
  if (stray !== undefined) {
    const guess = nearest(stray, FIELDS);
    refuse(
      `with the unknown field ${JSON.stringify(stray.slice(0, 80))}`,
      guess ? `did you mean "${guess}"?` : `the fields are ${FIELDS.join(', ')}`,
    );
  }
  const [id, reason, expires, name, justification] = FIELDS.map((key) => {
    const text = textOf(at(node, key))?.trim() || undefined;
    const isBlank = text === undefined && at(node, key) !== undefined;
    return isBlank ? refuse(`whose ${key} is empty or is not text`, 'fill it in') : text;
  });
  if (id === undefined || reason === undefined)
    refuse('without an id and a reason', `for example, ignore_vulnerabilities: ${EXAMPLE}`);
  if (expires !== undefined && !isDay(expires))
    refuse('whose expiry is not a day', 'write it as 2027-03-31');
  if (justification !== undefined && !JUSTIFICATIONS.includes(justification))
    refuse('with an unknown justification', `use one of ${JUSTIFICATIONS.join(', ')}`);
  return { id, reason, expires, package: name, justification, file, line: node.line };
}

export function readIgnored(node: Node, file: string): IgnoredVulnerability[] {
  return oneOrMany(node).map((item) => entryOf(item, file));
}
