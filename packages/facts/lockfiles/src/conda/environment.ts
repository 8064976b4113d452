import { ok } from '@codegenie/errors';
import { at, itemsOf, parseYaml, textOf, type Node } from '@codegenie/parsers';
import { textFormat } from '../format';
import type { Manifest, Request } from '../manifest';
import type { Scope } from '../model';
import { MANIFESTS } from './files';

export type Environment = Manifest & {
  readonly scope: Scope;
  /** The lines of its `pip:` section, which Python's reader takes. */
  readonly pip: readonly { readonly text: string; readonly line: number }[];
};

/** `channel::name`, then a version after an operator or a space, then a build after `=` or a space. */
const MATCH_SPEC =
  /^(?:\S+::)?([\w.-]+)\s*(?:((?:[<>=!~]=?\s?)?[\w.*+!]+(?:\s?[,|]\s?(?:[<>=!~]=?\s?)?[\w.*+!]+)*)(?:[= ]([\w.*]+))?)?(?:\[.*\])?$/;

function requestOf(item: Node, scope: Scope): Request | undefined {
  const text = textOf(item) ?? '';
  const [, name, range = null, build] = (text.length <= 256 && MATCH_SPEC.exec(text)) || [];
  // With a build, as `conda env export` writes it, one `=` is exact.
  const exact = build === undefined ? undefined : /^=(\d[\w.+!]*)$/.exec(range ?? '')?.[1];
  return name
    ? { name: name.toLowerCase(), range, version: exact, scope, line: item.line }
    : undefined;
}

/** Null for another tool's file of the same name. */
export const environment = textFormat<Environment | null>(
  'conda-environment',
  MANIFESTS['conda-environment'],
  (text) => {
    if (!/^["']?dependencies["']?:/m.test(text)) return ok(null);
    const parsed = parseYaml(text);
    if (!parsed.ok) return parsed;
    const items = itemsOf(at(parsed.value, 'dependencies'));
    const specs = items.filter((item) => !at(item, 'pip'));
    if (items.length === 0 || specs.some(({ kind }) => kind !== 'scalar')) return ok(null);
    const scope = /^(?:dev|test|docs)/.test(textOf(at(parsed.value, 'category')) ?? '')
      ? 'dev'
      : 'runtime';
    const read = specs.map((item) => ({ line: item.line, request: requestOf(item, scope) }));
    const requests = read.flatMap(({ request }) => request ?? []);
    return ok({
      name: textOf(at(parsed.value, 'name')) ?? null,
      version: null,
      scope,
      requests,
      computed: read.flatMap(({ request, line }) => (request ? [] : line)),
      runtimes: requests.flatMap(({ name, range, line }) =>
        name === 'python' && range !== null
          ? { name, version: range.replace(/^=(?!=)/, ''), line }
          : [],
      ),
      pip: items
        .flatMap((item) => itemsOf(at(item, 'pip')))
        .map((item) => ({ text: textOf(item) ?? '', line: item.line })),
    });
  },
);

/** A file whose name says that it is for development lists nothing that ships. */
export function scopeIn(file: string, { scope }: Environment): Scope {
  return /(?:^|[/_.-])(?:dev|tests?|docs?|ci|lint)[/_.-]/.test(file) ? 'dev' : scope;
}
