// One entry for each folder that has a manifest or a Dockerfile, and for each Compose service that has no folder.
import { factsOf, foldersAbove, identityOf, isWithin, type Knowledge } from '@codegenie/answer-kit';
import type { Project as Manifest } from '@codegenie/answer-kit';
import type { Pin, Project } from '@codegenie/explorer';
import { compileOwnership, groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { languagesNamedBy } from '@codegenie/probes/languages';
import { posix } from 'node:path';
import { joinedServices, namesakesIn, ownerOfFolder } from './joins';

export function pinOf({
  name,
  version,
  file,
  line,
  or_newer: isMinimum,
}: Pin & { readonly or_newer?: boolean }): Pin {
  return { name, version: isMinimum && /^\d/.test(version) ? `>=${version}` : version, file, line };
}

/** By file name. Of the languages that share an extension, the repository's largest is taken. */
function languagesOf(
  knowledge: Knowledge,
  files: readonly string[],
  role: string,
): Project['languages'] {
  const known = sortedBy(factsOf(knowledge, 'language_detection').languages, ({ bytes }) => [
    -bytes,
  ]);
  const names = files
    .filter((file) => (knowledge.roleOf?.(file) ?? role) === role)
    .flatMap((file) => {
      const candidates = languagesNamedBy(posix.basename(file));
      return known.find(({ name }) => candidates.includes(name))?.name ?? [];
    });
  const counts = Array.from(
    groupedBy(names, String),
    ([name, same]) => [name, same.length] as const,
  );
  // A Dockerfile or a script of two lines is not what a project is written in.
  const isAside = (name: string): boolean =>
    ['dockerfile', 'shell', 'batchfile', 'makefile'].includes(name);
  return sortedBy(counts, ([name, count]) => [Number(isAside(name)), -count, name]);
}

function buildOf({
  package_manager: tool,
  ecosystem,
  name,
  version,
  commands,
  scripts,
  file,
}: Manifest): Project['builds'][number] {
  return {
    tool: tool ?? ecosystem,
    name,
    version,
    commands: Object.entries(commands).flatMap(([purpose, command]) =>
      command === null ? [] : [[purpose, command] as const],
    ),
    scripts: scripts.map((script) => [script.name, script.command]),
    file,
  };
}

/** A link is for development only if every manifest in the folder says so. */
function usesOf(manifests: readonly Manifest[], others: readonly string[]): Project['uses'] {
  const runtime = new Set([
    ...manifests.flatMap((one) =>
      one.depends_on.filter((path) => !one.dev_depends_on?.includes(path)),
    ),
    ...others,
  ]);
  const all = sortedOnce([...manifests.flatMap((one) => one.depends_on), ...others]);
  return all.map((id) => ({ id, isDev: !runtime.has(id) }));
}

/** People know a Go module by the end of its path, and a service by its folder. */
function nameOf(id: string, declared: string | undefined, isService: boolean): string | undefined {
  const name = declared?.replace(/^[\w-]+\.[\w.-]+\/(?:.+?\/)*?([^/]+)(?:\/v\d+)?$/, '$1');
  const folder = posix.basename(id.replace(/\/src$/, ''));
  if (id === '.') return name;
  if (name === undefined) return folder;
  return isService && !name.toLowerCase().includes(folder.toLowerCase())
    ? `${folder} (${name})`
    : name;
}

/** `name` stands in for that of a root which has none. */
export function projectsOf(knowledge: Knowledge, name: string): Project[] {
  const build = factsOf(knowledge, 'build_system');
  const containers = factsOf(knowledge, 'containers');
  const { rules, dialect } = factsOf(knowledge, 'ownership');
  const rulesFor = compileOwnership(rules, dialect ?? 'github');
  const manifests = groupedBy(build.projects, ({ path }) => path);
  const folders = new Set(manifests.keys());
  const services = joinedServices(knowledge);
  const namesakesOf = namesakesIn(services);
  const served = new Set(
    mainOf(containers.dockerfiles).map(({ file }) => ownerOfFolder(posix.dirname(file), folders)),
  );
  const ids = new Set([...folders, ...served, ...services.map(({ project }) => project)]);
  const idOf = (file: string): string => foldersAbove(file).find((one) => ids.has(one)) ?? '';
  const files = groupedBy(knowledge.files, idOf);
  const pins = groupedBy(build.runtimes, ({ file }) => idOf(file));
  /** Those in the manifest of its workspace, such as a parent POM. */
  const inheritedPins = ({ workspace, ecosystem }: Manifest): typeof build.runtimes => {
    const root = manifests.get(workspace ?? '')?.find((one) => one.ecosystem === ecosystem);
    return (pins.get(root?.path ?? '') ?? []).filter(({ file }) => file === root?.file);
  };
  const frameworks = groupedBy(build.frameworks, ({ project }) => project);

  const projects = [...ids].map((id): Project => {
    const own = manifests.get(id) ?? [];
    const asServices = services.filter((one) => one.project === id);
    const role = own[0]?.role ?? 'main';
    const identity = id.includes('#') ? undefined : identityOf(knowledge, id);
    const started = asServices
      .flatMap(({ file, depends_on: names }) => names.flatMap((one) => namesakesOf(one, file)))
      .map(({ project }) => project)
      .filter((project) => project !== id);
    const languages = languagesOf(knowledge, files.get(id) ?? [], role);
    const cited = [own[0]?.file ?? files.get(id)?.[0] ?? asServices[0]?.file ?? []].flat();
    return {
      id,
      name:
        nameOf(
          id,
          own.length > 0 || id === '.' ? identity?.name : asServices[0]?.name,
          served.has(id),
        ) ?? name,
      purpose: identity?.purpose,
      role,
      builds: own.map(buildOf),
      // The root of a workspace may have no source but that of its members.
      languages:
        languages.length > 0
          ? languages
          : languagesOf(
              knowledge,
              knowledge.files.filter((file) => isWithin(id, file)),
              role,
            ),
      runtimes: (pins.get(id) ?? own.flatMap(inheritedPins))
        .filter((pin) => pin.role === role)
        .map(pinOf),
      frameworks: sortedOnce(frameworks.get(id)?.map((one) => one.name) ?? []),
      owners: sortedOnce(cited.flatMap(rulesFor).flatMap(({ owners }) => owners)),
      uses: usesOf(own, started).filter((use) => ids.has(use.id)),
    };
  });
  return sortedBy(projects, ({ role, id }) => [
    Number(role !== 'main'),
    Number(id.includes('#')),
    Number(id !== '.'),
    id,
  ]);
}
