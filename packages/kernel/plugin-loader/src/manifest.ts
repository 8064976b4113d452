import { err, nearest, ok, type Result } from '@codegenie/errors';
import {
  at,
  entriesOf,
  numberOf,
  oneOrMany,
  parsePlainYaml,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers/plain-yaml';
import { decodeText, encodingProblem } from '@codegenie/parsers/text';
import { readFile, realPathOf } from '@codegenie/safe-fs';
import { basename, join } from 'node:path';
import type { PluginRejected } from './rejection';

export const MANIFEST_FILE = 'plugin.yaml';
export const PLUGIN_NAME = /^[a-z][a-z\d_-]{0,63}$/;
const MAX_BYTES = 2 ** 16;

/** An empty list does not restrict. */
export type Scope = { readonly tasks: readonly string[]; readonly languages: readonly string[] };

export type Manifest = {
  readonly name: string;
  readonly version: string;
  readonly scope: Scope;
  readonly extends: readonly string[];
  readonly precedence: number;
};

type Fault = { readonly line?: number; readonly reason: string };
type Rules = Readonly<
  Record<string, readonly [isValid: (node: Node) => boolean, expected: string]>
>;

const names = [
  (node: Node): boolean => oneOrMany(node).every((item) => !!textOf(item)),
  'a name or a list of names',
] as const;

const SCOPE_RULES: Rules = { tasks: names, languages: names };

const RULES: Rules = {
  name: [
    (node): boolean => PLUGIN_NAME.test(textOf(node) ?? ''),
    'lower-case letters, digits, "-" and "_", starting with a letter',
  ],
  version: [(node): boolean => !!textOf(node), 'a version such as 1.0.0'],
  scope: [
    (node): boolean => node.kind === 'map' || oneOrMany(node).length === 0,
    'a map with tasks and languages',
  ],
  extends: names,
  precedence: [(node): boolean => Number.isSafeInteger(numberOf(node)), 'a whole number'],
  format_version: [(node): boolean => numberOf(node) === 1, '1'],
};

function faultIn(map: Node | undefined, rules: Rules): Fault | undefined {
  for (const [key, node] of entriesOf(map)) {
    const rule = Object.hasOwn(rules, key) ? rules[key] : undefined;
    if (!rule) {
      const guess = nearest(key, Object.keys(rules));
      return {
        line: node.line,
        reason: `has no key "${key}" (${guess ? `did you mean "${guess}"?` : `the keys are ${Object.keys(rules).join(', ')}`})`,
      };
    }
    if (!rule[0](node)) return { line: node.line, reason: `"${key}" must be ${rule[1]}` };
  }
  return undefined;
}

function findFault(root: Node, folderName: string): Fault | undefined {
  const fault = faultIn(root, RULES) ?? faultIn(at(root, 'scope'), SCOPE_RULES);
  if (fault) return fault;
  const missing = ['name', 'version'].find((key) => !at(root, key));
  if (missing) return { reason: `needs a "${missing}"` };
  const name = at(root, 'name');
  return textOf(name) === folderName
    ? undefined
    : { line: name?.line, reason: `"name" must be that of its folder, "${folderName}"` };
}

function scopeList(node: Node | undefined): string[] {
  return textsOf(node).includes('*') ? [] : textsOf(node);
}

async function parse(text: string): Promise<Result<Node, { message: string; line?: number }>> {
  // A plain manifest spares a cached run the loading of a YAML library.
  const plain = parsePlainYaml(text, { uniqueKeys: true });
  return plain
    ? ok(plain)
    : (await import('@codegenie/parsers')).parseYaml(text, { uniqueKeys: true });
}

export async function readManifest(folder: string): Promise<Result<Manifest, PluginRejected>> {
  const plugin = basename(folder);
  const violation = ({ line, reason }: Fault): Result<never, PluginRejected> =>
    err({ kind: 'SchemaViolation', plugin, reason, ...(line !== undefined && { line }) });
  const path = join(folder, MANIFEST_FILE);
  const bytes = readFile(realPathOf(path) ?? path, MAX_BYTES);
  if (!bytes.ok)
    return bytes.problem === 'missing'
      ? err({ kind: 'MissingManifest', plugin })
      : violation({ reason: 'is not a readable file of at most 64 KB' });
  const unreadable = encodingProblem(bytes.value);
  if (unreadable) return violation({ reason: unreadable.message });
  const parsed = await parse(decodeText(bytes.value));
  if (!parsed.ok) return violation({ line: parsed.problem.line, reason: parsed.problem.message });
  const root = parsed.value;
  const fault = findFault(root, plugin);
  if (fault) return violation(fault);
  return ok({
    name: plugin,
    version: textOf(at(root, 'version')) ?? '',
    scope: {
      tasks: scopeList(at(root, 'scope', 'tasks')),
      languages: scopeList(at(root, 'scope', 'languages')).map((name) => name.toLowerCase()),
    },
    extends: textsOf(at(root, 'extends')),
    precedence: numberOf(at(root, 'precedence')) ?? 0,
  });
}
