import { ok } from '@codegenie/errors';
import { at, entriesOf, parseJsonc, textOf, textsOf } from '@codegenie/parsers';
import { badShape, textFormat } from '../../format';
import type { Manifest } from '../../manifest';
import { DENO_JSON } from '../files';
import { parseSpecifier } from './specifier';

export type DenoJson = Manifest & {
  readonly members: readonly string[];
  readonly tasks: readonly { readonly name: string; readonly command: string }[];
  /** Where it imports from a URL, or names an import map in another file. */
  readonly unreadLine: number | null;
};

export const denoJson = textFormat<DenoJson>('deno-json', DENO_JSON, (text) => {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  if (root.kind !== 'map') return badShape('a JSON object', root.line);
  const maps = [at(root, 'imports'), ...entriesOf(at(root, 'scopes')).map(([, map]) => map)];
  const imports = maps.flatMap((map) => entriesOf(map));
  const remote = imports.find(([, node]) => /^https?:/.test(textOf(node) ?? ''))?.[1];
  return ok({
    name: textOf(at(root, 'name')) ?? null,
    version: textOf(at(root, 'version')) ?? null,
    requests: imports.flatMap(([alias, node]) => {
      const specifier = parseSpecifier(textOf(node) ?? '');
      return specifier
        ? { ...specifier, alias: alias.replace(/\/$/, ''), scope: 'runtime', line: node.line }
        : [];
    }),
    members: textsOf(at(root, 'workspace', 'members') ?? at(root, 'workspace')),
    tasks: entriesOf(at(root, 'tasks')).map(([name, task]) => ({
      name,
      command: textOf(at(task, 'command') ?? task) ?? `deno task ${name}`,
    })),
    unreadLine: (remote ?? at(root, 'importMap'))?.line ?? null,
  });
});
