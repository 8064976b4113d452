// The files beside a package.json that shape its workspace.
import { ok } from '@codegenie/errors';
import { at, parseJsonc, parseYaml, textOf, textsOf, type Node } from '@codegenie/parsers';
import { textFormat, type Format } from '../format';
import { catalogsIn, type CatalogEntry } from './catalogs';
import { MANIFESTS } from './files';
import { overridesFor, type Override } from './overrides';

export type Settings = {
  readonly packages?: readonly string[];
  readonly catalogs?: readonly CatalogEntry[];
  readonly overrides?: readonly Override[];
  /** Whether a plain range that a member meets means that member. */
  readonly linksMembers?: boolean;
};

function linking(value: string | undefined): Settings {
  return value === undefined ? {} : { linksMembers: value !== 'false' };
}

/** An empty file is valid, and sets nothing. */
function yamlSettings(
  id: keyof typeof MANIFESTS,
  read: (root: Node) => Settings,
): Format<Settings> {
  return textFormat<Settings>(id, MANIFESTS[id], (text) => {
    const parsed = parseYaml(text);
    if (parsed.ok) return ok(read(parsed.value));
    return parsed.problem.code === 'EMPTY_FILE' ? ok({}) : parsed;
  });
}

export const pnpmWorkspace = yamlSettings('pnpm-workspace', (root) => ({
  packages: textsOf(at(root, 'packages')),
  catalogs: catalogsIn(root),
  overrides: overridesFor('workspace', at(root, 'overrides')),
  ...linking(textOf(at(root, 'linkWorkspacePackages'))),
}));

export const yarnrc = yamlSettings('yarnrc', (root) => ({
  catalogs: catalogsIn(root),
  ...linking(textOf(at(root, 'enableTransparentWorkspaces'))),
}));

/** Only this one switch is taken, since the rest may be credentials. */
export const npmrc = textFormat<Settings>('npmrc', MANIFESTS.npmrc, (text) =>
  ok(linking(/^[ \t]*link-workspace-packages[ \t]*=[ \t]*(\w+)/m.exec(text)?.[1])),
);

export const lerna = textFormat<Settings>('lerna', MANIFESTS.lerna, (text) => {
  const parsed = parseJsonc(text);
  if (!parsed.ok) return parsed;
  const packages = at(parsed.value, 'packages');
  return ok({ packages: packages ? textsOf(packages) : ['packages/*'] });
});
