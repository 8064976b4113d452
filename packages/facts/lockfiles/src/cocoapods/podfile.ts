// Podfiles and podspecs, which are Ruby.
import { ok, type Result } from '@codegenie/errors';
import type { ReadProblem } from '@codegenie/probe-contract';
import { textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import { gitSource } from '../origin';
import { literalOf, literalsOf, parseCalls, type Call } from '../ruby/calls';
import { MANIFESTS } from './files';

export type Podfile = Manifest & {
  /** The lines that call a helper which adds pods of its own. */
  readonly helperLines: readonly number[];
};

/** React Native, Expo and Flutter add pods with these. */
const ADDS_PODS =
  /^(?:use_(?:react_native|expo_modules|native_modules)!|flutter_install_all_\w+|podspec)$/;
const ALWAYS_RUNS = /^(?:target|abstract_target)$/;

/** `Firebase/Core` is a part of the pod `Firebase`. */
export function podOf(name: string): string {
  return name.split(/[/ ]/, 1)[0] ?? name;
}

function isForTests({ name, positional }: Call): boolean {
  return /\.test_spec$/.test(name) || /Tests$/.test(literalOf(positional[0]) ?? '');
}

function requestOf(call: Call): Request | undefined {
  const [name, ...bounds] = literalsOf(call.positional);
  if (name === undefined) return undefined;
  const option = (key: string): string | undefined => literalOf(call.named.get(key));
  const configurations = literalsOf([
    call.named.get('configurations') ?? call.named.get('configuration') ?? [],
  ]);
  const isDev =
    call.within.some(isForTests) || configurations.every((one) => /debug/i.test(one ?? ''));
  const git = option('git');
  return {
    name: podOf(name),
    range: bounds.length > 0 && !bounds.includes(undefined) ? bounds.join(', ') : null,
    scope: isDev ? 'dev' : 'runtime',
    line: call.line,
    folder: call.named.has('path') ? (option('path') ?? '/') : undefined,
    source: git ? gitSource(git, option('commit') ?? option('tag') ?? option('branch')) : undefined,
    isLoose:
      !call.within.every((outer) => ALWAYS_RUNS.test(outer.name)) ||
      (call.isConditional && call.within.length === 0),
  };
}

function parse(text: string, asks: RegExp): Result<Podfile, ReadProblem> {
  const parsed = parseCalls(text);
  if (!parsed.ok) return parsed;
  const calls = parsed.value;
  const setting = (key: string): string | null =>
    literalOf(
      calls.find(({ name, within }) => within.length === 1 && name.endsWith(key))?.positional[0],
    ) ?? null;
  const name = setting('.name');
  const asked = calls
    .filter((call) => asks.test(call.name))
    .map((call) => ({ call, request: requestOf(call) }));
  return ok({
    name,
    version: setting('.version'),
    requests: asked.flatMap(({ request }) => (request && request.name !== name ? request : [])),
    computed: asked.flatMap(({ call, request }) => (request ? [] : call.line)),
    helperLines: calls.flatMap((call) => (ADDS_PODS.test(call.name) ? call.line : [])),
  });
}

export const podfile = textFormat('podfile', MANIFESTS.podfile, (text) => parse(text, /^pod$/));
export const podspec = textFormat('podspec', MANIFESTS.podspec, (text) =>
  parse(text, /\.dependency$/),
);
