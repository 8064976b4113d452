import { entriesOf, numberOf, oneOrMany, textOf, type Node } from '@codegenie/parsers/plain-yaml';
import { EXAMPLE, readIgnored } from './ignored-vulnerabilities';
import type { Settings } from './settings';

interface SettingReader<Value> {
  /** Completes "it must be …". */
  readonly expected: string;
  readonly example: string;
  /** `file` is how messages name the file. */
  read(node: Node, file: string): Value | undefined;
}

const ROLES = ['main', 'example', 'fixture', 'vendored'];

/** Templates and cautious people quote numbers. */
function readNumber(node: Node): number | undefined {
  const text = textOf(node) ?? '';
  return /^\d+(?:\.\d+)?$/.test(text) ? Number(text) : numberOf(node);
}

function count(example: string): SettingReader<number> {
  return {
    expected: 'a whole number from 1',
    example,
    read(node): number | undefined {
      const value = readNumber(node);
      return value !== undefined && Number.isSafeInteger(value) && value >= 1 ? value : undefined;
    },
  };
}

function readHours(node: Node): number | undefined {
  const value = readNumber(node);
  return value !== undefined && value >= 0 && Number.isFinite(value) ? value : undefined;
}

function readSwitch(node: Node): boolean | undefined {
  const word = textOf(node) ?? '';
  if (/^(?:true|yes|on)$/i.test(word)) return true;
  return /^(?:false|no|off)$/i.test(word) ? false : undefined;
}

function readPatterns(node: Node): string[] | undefined {
  // An unquoted `!pattern` is a YAML tag, and must not be dropped in silence.
  const patterns = oneOrMany(node).map((item) =>
    item.tag === undefined ? textOf(item) : undefined,
  );
  const isUsable = (pattern: string | undefined): pattern is string =>
    !!pattern && !pattern.split('/').includes('..');
  return node.tag === undefined && patterns.every(isUsable) ? patterns : undefined;
}

function readRoles(node: Node): Settings['roles'] | undefined {
  if (node.kind !== 'map' && oneOrMany(node).length > 0) return undefined;
  const roles = entriesOf(node).map(([role, patterns]) => [role, readPatterns(patterns)] as const);
  return roles.every(([role, patterns]) => ROLES.includes(role) && patterns)
    ? Object.fromEntries(roles)
    : undefined;
}

/** From the spelling, because YAML 1.2 reads `0640` as the decimal 640. */
function readFileMode(node: Node): number | undefined {
  const digits = /^(?:0o?)?(6[046][046])$/.exec(textOf(node) ?? '')?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 8);
}

export const READERS: { readonly [Key in keyof Settings]-?: SettingReader<Settings[Key]> } = {
  max_concurrent_probes: count('4'),
  cache_ttl_hours: { expected: 'a number of hours, 0 or more', example: '72', read: readHours },
  enable_audit: { expected: 'true or false', example: 'false', read: readSwitch },
  retain_runs: count('50'),
  exclude: {
    expected: 'a list of quoted patterns inside the repository',
    example: '["dist/", "*.snap"]',
    read: readPatterns,
  },
  roles: {
    expected: `a map from ${ROLES.join(', ')} to lists of patterns`,
    example: '{ fixture: ["test/cases/"] }',
    read: readRoles,
  },
  plugins: {
    expected: 'the path of a folder',
    example: '~/code/team-plugins',
    read: (node) => textOf(node) || undefined,
  },
  file_mode: {
    expected: 'an octal mode that lets the owner read and write, and nobody execute',
    example: '"0640"',
    read: readFileMode,
  },
  ignore_vulnerabilities: { expected: 'a list of entries', example: EXAMPLE, read: readIgnored },
  registry_mirrors: {
    expected: 'a list of URLs or hosts',
    example: '[https://npm.example.com/proxy]',
    read: readPatterns,
  },
};
