import { ok } from '@codegenie/errors';
import { textFormat } from '../format';
import type { Scope } from '../model';
import { is, type Token } from '../script-tree';
import { literalOf, literalsOf, parseCalls, type Call } from './calls';
import { MANIFESTS } from './files';
import { gemOf, type Gem } from './gem';

const DEVELOPMENT_GROUP =
  /(^|[_-])(dev|development|tests?|testing|r?specs?|ci|docs?|documentation|lint|linting|linters?|rubocop|style|benchmarks?|coverage|debug|debugging|tools|profiling|release|cucumber)($|[_-])/;

export type Gemfile = {
  /** `path` is the folder of one that is on disk, and empty where code works that out. */
  readonly gems: readonly (Gem & { readonly path: string | null })[];
  readonly gemspecs: readonly {
    readonly path: string;
    readonly name: string | null;
    readonly scope: Scope;
  }[];
  readonly included: readonly {
    readonly path: string;
    readonly scope: Scope;
    readonly isConditional: boolean;
  }[];
  readonly ruby: { readonly text: string; readonly line: number } | null;
};

/** Its own values and those of the blocks around it, for an option that is also a block. */
function valuesOf(call: Call, option: string): (readonly Token[])[] {
  const own = [option, `${option}s`]
    .map((name) => call.named.get(name))
    .filter((one) => one !== undefined);
  return [
    ...own,
    ...call.within.flatMap(({ name, positional }) =>
      name === option ? positional.slice(0, 32) : [],
    ),
  ];
}

function scopeOf(call: Call): Scope {
  const groups = literalsOf(valuesOf(call, 'group')).flatMap(
    (name) => name?.match(/\S+/g) ?? ['default'],
  );
  if (groups.length > 0 && groups.every((name) => DEVELOPMENT_GROUP.test(name))) return 'dev';
  return call.within.some(({ named }) => is(named.get('optional')?.[0], 'word', 'true'))
    ? 'optional'
    : 'runtime';
}

/** The path in `'x'`, `File.expand_path('x', __dir__)` or `File.join(__dir__, 'x')`. */
function pathOf(value: readonly Token[] | undefined): string | undefined {
  const [head, inner] = value ?? [];
  if (!inner || inner.items.length > 32 || !/^File\.(expand_path|join)$/.test(head?.text ?? ''))
    return literalOf(value);
  const parts = inner.items.filter(({ kind }) => kind === 'string').map((one) => literalOf([one]));
  if (parts.length === 0 || parts.includes(undefined)) return undefined;
  return [
    ...(inner.items.some((one) => is(one, 'word', '__FILE__')) ? ['Gemfile'] : []),
    ...parts,
  ].join('/');
}

function toGemfile(calls: readonly Call[]): Gemfile {
  const named = (name: string): Call[] => calls.filter((call) => call.name === name);
  const [ruby] = named('ruby');
  const versions = literalsOf(ruby?.positional ?? []);
  return {
    gems: named('gem').flatMap((call) => {
      const gem = gemOf(call, scopeOf(call));
      const [path] = valuesOf(call, 'path');
      return gem ? { ...gem, path: path ? (pathOf(path) ?? '') : null } : [];
    }),
    gemspecs: named('gemspec').map((call) => ({
      path: pathOf(call.named.get('path')) ?? '.',
      name: literalOf(call.named.get('name')) ?? null,
      scope: scopeOf(call),
    })),
    included: named('eval_gemfile').flatMap((call) => {
      const path = pathOf(call.positional[0]);
      return path === undefined
        ? []
        : { path, scope: scopeOf(call), isConditional: call.isConditional };
    }),
    ruby:
      ruby && versions.length > 0 && !versions.includes(undefined)
        ? { text: versions.join(', '), line: ruby.line }
        : null,
  };
}

export const gemfile = textFormat<Gemfile>('gemfile', MANIFESTS.gemfile, (text) => {
  const calls = parseCalls(text);
  return calls.ok ? ok(toGemfile(calls.value)) : calls;
});
