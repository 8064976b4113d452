import { ok } from '@codegenie/errors';
import { textFormat } from '../../format';
import { parseGroovy } from '../../groovy';
import { MANIFESTS } from '../files';
import { assignedBy, callsIn, valueOf, type Call } from './calls';
import { catalogsWrittenIn, type WrittenCatalogs } from './settings-catalog';
import { literalOf, pathIn } from './template';

export type Settings = {
  readonly name: string | null;
  /** Project paths, such as `:core:data`. */
  readonly included: readonly string[];
  /** Some includes are worked out by code, so the list is not complete. */
  readonly hasComputedIncludes: boolean;
  readonly moved: readonly { readonly project: string; readonly folder: string }[];
  readonly renamed: readonly { readonly project: string; readonly name: string }[];
  readonly catalogs: readonly { readonly name: string; readonly path: string }[];
  readonly written: WrittenCatalogs;
  readonly includedBuilds: readonly string[];
};

function absolute(path: string): string {
  return path.startsWith(':') ? path : `:${path}`;
}

/** The project in `project(':a').field = …`. */
function projectSetBy(call: Call, field: string): string | undefined {
  const path = literalOf(call.positional[0]);
  return call.name === 'project' && call.tokens[3]?.text === field && path !== undefined
    ? absolute(path)
    : undefined;
}

function movesOf(call: Call): Settings['moved'] {
  if (call.name === 'includeFlat')
    return call.positional
      .flatMap((one) => literalOf(one) ?? [])
      .map((name) => ({ project: absolute(name), folder: `../${name}` }));
  const project = projectSetBy(call, 'projectDir');
  const folder = pathIn(assignedBy(call) ?? [])?.path;
  return project === undefined || folder === undefined ? [] : [{ project, folder }];
}

function catalogsOf(call: Call): Settings['catalogs'] {
  const owner = call.within.at(-1);
  const path = pathIn(valueOf(call))?.path;
  if (call.name !== 'from' || !owner || !path?.endsWith('.toml')) return [];
  return [{ name: literalOf(owner.positional[0]) ?? owner.name, path }];
}

function toSettings(calls: readonly Call[]): Settings {
  const includes = calls
    .filter(({ name }) => /^(settings\.)?include(Flat)?$/.test(name))
    .flatMap(({ positional }) => positional.map(literalOf));
  const naming = calls.findLast(({ name }) => name === 'rootProject.name');
  return {
    name: (naming && literalOf(assignedBy(naming))) ?? null,
    included: includes.flatMap((path) => (path === undefined ? [] : absolute(path))),
    hasComputedIncludes: includes.includes(undefined),
    moved: calls.flatMap(movesOf),
    renamed: calls.flatMap((call) => {
      const project = projectSetBy(call, 'name');
      const name = literalOf(assignedBy(call));
      return project === undefined || name === undefined ? [] : { project, name };
    }),
    catalogs: calls.flatMap(catalogsOf),
    written: catalogsWrittenIn(calls),
    includedBuilds: calls
      .filter(({ name }) => /(^|\.)includeBuild$/.test(name))
      .flatMap(({ positional }) => pathIn(positional[0] ?? [])?.path ?? []),
  };
}

export const gradleSettings = textFormat<Settings>(
  'gradle-settings',
  MANIFESTS['gradle-settings'],
  (text) => {
    const parsed = parseGroovy(text);
    return parsed.ok ? ok(toSettings(callsIn(parsed.value))) : parsed;
  },
);
