import { CodegenieError, nearest } from '@codegenie/errors';
import { entriesOf, oneOrMany, parsePlainYaml, type Node } from '@codegenie/parsers/plain-yaml';
import { decodeSettings, describeSyntaxProblem, refuseDamagedValues } from './decode-settings';
import { READERS } from './readers';
import { USER_ONLY, type Settings } from './settings';

const FORMAT_VERSION = 1;
const LONGEST_SHOWN_KEY = 80;

export interface Layer {
  /** How messages name the file. */
  readonly label: string;
  readonly isTrusted: boolean;
}

export interface Assignment {
  readonly key: keyof Settings;
  readonly value: Settings[keyof Settings];
  readonly origin: string;
}

async function parse(bytes: Uint8Array, label: string): Promise<Node | undefined> {
  const text = decodeSettings(bytes, label);
  // Most settings are plain enough to spare a cached run the loading of a YAML library.
  const plain = parsePlainYaml(text, { uniqueKeys: true });
  if (plain) return plain;
  const { parseYaml } = await import('@codegenie/parsers');
  const parsed = parseYaml(text, { uniqueKeys: true });
  if (parsed.ok) return parsed.value;
  if (parsed.problem.code === 'EMPTY_FILE') return undefined;
  throw new CodegenieError(
    'CONFIG_BAD_SYNTAX',
    describeSyntaxProblem(parsed.problem, bytes, label),
    'write each setting once, as "name: value"; indent with spaces and quote patterns',
  );
}

function isSetting(key: string): key is keyof Settings {
  return Object.hasOwn(READERS, key);
}

function toAssignment(key: string, node: Node, { label, isTrusted }: Layer): Assignment {
  const origin = `${label}:${node.line}`;
  if (!isTrusted && USER_ONLY.includes(key)) {
    throw new CodegenieError(
      'CONFIG_USER_ONLY',
      `${origin} sets "${key}", which a repository may not do`,
      'move it to ~/.codegenie/config.yaml',
    );
  }
  if (!isSetting(key)) {
    const guess = nearest(key, Object.keys(READERS));
    const hint = guess
      ? `did you mean "${guess}"?`
      : `the settings are ${Object.keys(READERS).join(', ')}`;
    // The key is the repository's text, and the error must stay one short line.
    const shown = JSON.stringify(key.slice(0, LONGEST_SHOWN_KEY));
    throw new CodegenieError('CONFIG_UNKNOWN_KEY', `${origin} has no setting ${shown}`, hint);
  }
  const reader = READERS[key];
  const value = reader.read(node, label);
  if (value === undefined) {
    throw new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${origin} "${key}" must be ${reader.expected}`,
      `for example, ${key}: ${reader.example}`,
    );
  }
  return { key, value, origin };
}

function checkVersion(node: Node | undefined, label: string): void {
  if (!node || (node.kind === 'scalar' && node.value === FORMAT_VERSION)) return;
  throw new CodegenieError(
    'CONFIG_BAD_VALUE',
    `${label}:${node.line} has a format_version other than ${FORMAT_VERSION}`,
    'upgrade codegenie, or remove that line',
  );
}

export async function readLayer(bytes: Uint8Array, layer: Layer): Promise<Assignment[]> {
  const root = await parse(bytes, layer.label);
  refuseDamagedValues(root, bytes, layer.label);
  if (root && root.kind !== 'map' && oneOrMany(root).length > 0) {
    throw new CodegenieError(
      'CONFIG_BAD_SYNTAX',
      `${layer.label}:${root.line} is not a map of settings`,
      'write each setting as "name: value"',
    );
  }
  const entries = new Map(entriesOf(root));
  checkVersion(entries.get('format_version'), layer.label);
  entries.delete('format_version');
  return Array.from(entries, ([key, node]) => toAssignment(key, node, layer));
}
