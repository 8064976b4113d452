import { ok } from '@codegenie/errors';
import { badShape, textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import type { Scope, Source } from '../model';
import { gitSource } from '../origin';
import { elementsOf, parseProgram, plainString } from '../script-calls';
import { argumentsIn, is, type Token } from '../script-tree';
import { definitionsIn, elementsIn, resolve, tuplesIn, type Definitions } from './definitions';
import { MANIFESTS } from './files';
import { atomOf, elixirLexer } from './terms';

export type MixExs = Manifest & {
  /** The folder of an umbrella's applications. */
  readonly appsPath: string | null;
  readonly aliases: readonly { readonly name: string; readonly command: string }[];
};

type Options = ReadonlyMap<string, readonly Token[]>;

const GIT_OPTIONS = ['git', 'github'];

function keywordsOf(elements: readonly (readonly Token[])[]): Options {
  return new Map(
    elements.flatMap(([name, colon, ...value]) =>
      name && is(colon, 'symbol', ':') ? [[name.text, value]] : [],
    ),
  );
}

function scopeOf(options: Options): Scope {
  const only = elementsOf(options.get('only')).flatMap(
    (one) => atomOf(one) ?? plainString(one)?.text.split(/\s+/) ?? 'prod',
  );
  if (only.length > 0 && !only.includes('prod')) return 'dev';
  return is(options.get('optional')?.[0], 'word', 'true') ? 'optional' : 'runtime';
}

function gitOf(option: (name: string) => string | undefined): Source | undefined {
  const short = option('github');
  const url = option('git') ?? (short && `https://github.com/${short}.git`);
  return url ? gitSource(url, option('ref') ?? option('tag') ?? option('branch')) : undefined;
}

function requestOf(definitions: Definitions, tuple: Token, isLoose: boolean): Request | undefined {
  const { positional, named } = argumentsIn(tuple.items);
  const app = atomOf(positional[0]);
  if (app === undefined) return undefined;
  const rest = positional.slice(1);
  const options: Options = new Map([
    ...named,
    ...keywordsOf(rest.flatMap((one) => elementsIn(definitions, one).certain)),
  ]);
  const option = (name: string): string | undefined => {
    const value = resolve(definitions, options.get(name));
    return plainString(value)?.text ?? atomOf(value);
  };
  const range = plainString(resolve(definitions, rest[0]));
  // Among code, `{:ok, value}` is no dependency.
  if (isLoose && !range && !GIT_OPTIONS.some((name) => options.has(name))) return undefined;
  const organization = option('organization') ?? /^hexpm:(.+)/.exec(option('repo') ?? '')?.[1];
  const name = option('hex') ?? app;
  return {
    name: organization ? `${organization}/${name}` : name,
    alias: name === app ? undefined : app,
    range: range?.text ?? null,
    rangeLine: range?.line,
    scope: scopeOf(options),
    line: tuple.line,
    folder: is(options.get('in_umbrella')?.[0], 'word', 'true') ? `../${app}` : option('path'),
    source: gitOf(option),
    isLoose: isLoose || options.has('path'),
  };
}

function requestsIn(
  definitions: Definitions,
  deps: readonly Token[] | undefined,
): Pick<Manifest, 'requests' | 'computed'> {
  const { certain, computed } = elementsIn(definitions, deps);
  const requests: Request[] = [];
  for (const element of certain) {
    const [tuple, more] = resolve(definitions, element);
    const request =
      tuple && is(tuple, 'group', '{') && !more && requestOf(definitions, tuple, false);
    if (request) requests.push(request);
    else computed.push(element);
  }
  const possible = tuplesIn(definitions, computed).flatMap(
    (tuple) => requestOf(definitions, tuple, true) ?? [],
  );
  return {
    requests: [...requests, ...possible],
    computed: computed.flatMap(([first]) => first?.line ?? []),
  };
}

function aliasesIn(
  definitions: Definitions,
  term: readonly Token[] | undefined,
): MixExs['aliases'] {
  return Array.from(keywordsOf(elementsIn(definitions, term).certain), ([name, value]) => {
    const steps = elementsOf(value).map((step) => plainString(step)?.text);
    const isPlain = steps.length > 0 && !steps.includes(undefined);
    return {
      name,
      command: isPlain ? steps.map((step = '') => `mix ${step}`).join(' && ') : `mix ${name}`,
    };
  });
}

export const mixExs = textFormat<MixExs>('mix-exs', MANIFESTS['mix-exs'], (text) => {
  const parsed = parseProgram(text, elixirLexer);
  if (!parsed.ok) return parsed;
  const definitions = definitionsIn(parsed.value);
  const [body] = definitions.get('project') ?? [];
  if (!body) return badShape('a Mix project: it defines no project/0');
  const { certain, computed } = elementsIn(definitions, body);
  const settings = keywordsOf(certain);
  const setting = (name: string): Token | undefined =>
    plainString(resolve(definitions, settings.get(name)));
  const elixir = setting('elixir');
  const [usual] = definitions.get('deps') ?? [];
  const isHidden = !settings.has('deps') && computed.length > 0;
  const found = requestsIn(definitions, isHidden ? usual : settings.get('deps'));
  return ok({
    name: atomOf(resolve(definitions, settings.get('app'))) ?? null,
    version: setting('version')?.text ?? null,
    ...found,
    ...(isHidden && { computed: [body[0]?.line ?? 1] }),
    runtimes: elixir ? [{ name: 'elixir', version: elixir.text, line: elixir.line }] : [],
    appsPath: setting('apps_path')?.text ?? null,
    aliases: aliasesIn(definitions, settings.get('aliases')),
  });
});
