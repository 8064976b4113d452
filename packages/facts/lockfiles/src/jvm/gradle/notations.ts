import { argumentsIn, is, statementsOf, type Arguments, type Token } from '../../script-tree';
import { callOf, type Call } from './calls';
import { literalOf, templateOf, UNKNOWN } from './template';

const WRAPPERS =
  /^(project\.)?(dependencies\.)?(platform|enforcedPlatform|testFixtures|variantOf|create)$/;

/** A template of `group:artifact:version`, of a catalog's accessor, or of a project's path. */
export type Notation = {
  readonly kind: 'module' | 'project';
  readonly text: string;
  readonly line: number;
  /** Where the version is written, if on another line. */
  readonly versionLine?: number | undefined;
};

function module(parts: readonly (readonly Token[] | undefined)[], line: number): Notation {
  const text = parts.flatMap((part) => (part ? templateOf(part) : [])).join(':');
  return { kind: 'module', text, line };
}

function notationsOf(tokens: readonly Token[]): Notation[] {
  const head = tokens[0];
  const next = tokens[1];
  if (!head) return [];
  const { line } = head;
  if (head.kind === 'string' && !next) return [{ kind: 'module', text: templateOf(tokens), line }];
  if (head.kind === 'group' && tokens.length === 1)
    return notationsIn(argumentsIn(head.items), line);
  // A table of dependencies that is keyed by their names: `deps['group:artifact']`.
  const key = is(next, 'group', '[') ? literalOf(next?.items) : undefined;
  if (key?.includes(':')) return [{ kind: 'module', text: `${key}:${UNKNOWN}`, line }];
  if (head.kind === 'word' && is(next, 'group', '(')) {
    const call = callOf(tokens);
    const [first, second] = call.positional;
    if (WRAPPERS.test(head.text)) return notationsIn(call, line);
    if (head.text === 'project')
      return [{ kind: 'project', text: templateOf(call.named.get('path') ?? first), line }];
    if (head.text === 'kotlin') {
      const { text } = module([first, second ?? call.named.get('version')], line);
      return [{ kind: 'module', text: `org.jetbrains.kotlin:kotlin-${text}`, line }];
    }
  }
  return [module([tokens], line)];
}

function notationsIn({ positional, named }: Arguments, line: number): Notation[] {
  if (named.has('group') && named.has('name'))
    return [module([named.get('group'), named.get('name'), named.get('version')], line)];
  if (positional.length === 1) return notationsOf(positional[0] ?? []);
  // Kotlin also takes the group, the name and the version as separate arguments.
  const isSplit = positional
    .slice(0, 2)
    .filter(([first]) => first?.kind === 'string' && !/[:$]/.test(first.text));
  if (isSplit.length === 2) return [module(positional.slice(0, 3), line)];
  return positional.flatMap(notationsOf);
}

/** The version in a trailing `{ version { strictly '1.0' } }`. */
function richVersionOf({ body }: Call): string | undefined {
  if (body.length === 0) return undefined;
  const calls = (block: readonly Token[]): Call[] => statementsOf(block).map((one) => callOf(one));
  const rules = calls(calls(body).find(({ name }) => name === 'version')?.body ?? []);
  const rule = ['strictly', 'require', 'prefer'].flatMap((name) =>
    rules.filter((one) => one.name === name),
  )[0];
  return rule && templateOf(rule.positional[0]);
}

/** An `entry` in Spring's `dependencySet('group:version') { … }`. */
export function entryOf(set: Call, { positional, line }: Call): Notation {
  const [group, version] = templateOf(set.positional[0]).split(':');
  const part = (name: string, otherwise = UNKNOWN): string =>
    set.named.has(name) ? templateOf(set.named.get(name)) : otherwise;
  const text = [part('group', group), templateOf(positional[0]), part('version', version)];
  return { kind: 'module', text: text.join(':'), line, versionLine: set.line };
}

/** What a statement in a `dependencies` block asks for. `name` is the last part of its own. */
export function requestedBy(call: Call, name: string): Notation[] {
  const positional = name === 'add' ? call.positional.slice(1) : call.positional;
  const version = richVersionOf(call);
  return notationsIn({ positional, named: call.named }, call.line)
    .filter(({ text }) => text !== UNKNOWN && !text.includes('://'))
    .map((one) =>
      version !== undefined && one.text.includes(':')
        ? { ...one, text: [...one.text.split(':', 2), version].join(':') }
        : one,
    );
}
