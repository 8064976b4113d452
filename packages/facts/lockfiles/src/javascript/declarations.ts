import { pinnedVersion, satisfies } from '@codegenie/versions';
import { fileIn, resolveIn } from '../folders';
import type { Declared } from '../model';
import type { Dependency } from './package-json';
import { parseSpecifier, type Specifier } from './specifier';
import type { Workspace } from './workspaces';

export interface Member {
  readonly folder: string;
  readonly version: string | null;
}

/** Where a manifest stands. */
export interface Surroundings {
  readonly folder: string;
  readonly root: Workspace;
  /** The projects of its workspace, by name. */
  readonly members: ReadonlyMap<string, Member>;
  /** It has no lock and no workspace, so only a project that points at it can lock it. */
  readonly isLoose: boolean;
}

/** A link's folder is undefined where it is missing, or outside the repository. */
export type Meaning =
  | { readonly kind: 'link'; readonly folder: string | undefined }
  | { readonly kind: 'package'; readonly declared: Declared };

function linkTo(specifier: Specifier, from: string, { root, members }: Surroundings): Meaning {
  if (specifier.kind !== 'folder')
    return { kind: 'link', folder: members.get(specifier.name)?.folder };
  // Yarn's `workspace:libs/ui` starts at the root, and has no leading dot.
  const isFromRoot = root.manager.name === 'yarn' && !specifier.path.startsWith('.');
  const fromRoot = isFromRoot ? resolveIn(root.folder, specifier.path) : undefined;
  const isMember = fromRoot !== undefined && root.lists?.(specifier.path);
  return { kind: 'link', folder: isMember ? fromRoot : resolveIn(from, specifier.path) };
}

/** An override that always holds and points into the repository makes a link of anything. */
function overridingLink(key: string, around: Surroundings): Meaning | undefined {
  const always = around.root.overrides
    .get(key)
    ?.find(({ parent, range }) => parent === undefined && range === undefined);
  const specifier = always && parseSpecifier(key, always.specifier);
  return specifier && specifier.kind !== 'package'
    ? linkTo(specifier, around.root.folder, around)
    : undefined;
}

/** Whether a dependency is on a project of this repository or on a third-party package. */
export function meaningOf(dependency: Dependency, around: Surroundings): Meaning {
  const { key, scope, isPeer, line } = dependency;
  const { folder, root, members, isLoose } = around;
  const fromCatalog = root.catalogs(key, dependency.specifiers[0]);
  const written = fromCatalog?.specifier ?? dependency.specifiers[0];
  const specifier = parseSpecifier(key, written);
  if (specifier.kind !== 'package') return linkTo(specifier, folder, around);
  const overriding = overridingLink(key, around);
  if (overriding) return overriding;
  const { name, range } = specifier;
  const member = name === key ? members.get(name) : undefined;
  const isMet =
    member && (range === '*' || range === '' || satisfies('npm', member.version, range));
  // A project that names itself wants its published release. A peer is never fetched for a member.
  if (isMet && member.folder !== folder && (root.linksMembers || isPeer))
    return { kind: 'link', folder: member.folder };
  // Settings that are not read can link a member after all, and an override can remove a package.
  const mayBeUnlocked =
    isPeer || Boolean(isMet) || root.overrides.has(key) || (isLoose && scope === 'dev');
  const inCatalog = fromCatalog && { file: fromCatalog.file, line: fromCatalog.line };
  const declared = {
    name,
    ...(name !== key && { alias: key }),
    range: written === '' ? null : written,
    version: pinnedVersion('npm', range),
    scope,
    mayBeUnlocked,
    file: fileIn(folder, 'package.json'),
    line,
    ...(inCatalog && { namedAt: inCatalog, rangeAt: inCatalog }),
  };
  return { kind: 'package', declared };
}
