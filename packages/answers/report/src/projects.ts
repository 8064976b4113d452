// One entry for each folder that has a manifest or a Dockerfile, and for each Compose service that has no folder.
import { factsOf, foldersAbove, identityOf, isWithin, type Knowledge } from '@codegenie/answer-kit';
import type { Project as Manifest } from '@codegenie/answer-kit';
import type { Pin, Project } from '@codegenie/explorer';
import { groupedBy, mainOf, sortedBy, sortedOnce } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { dockerfileFinder, joinedServices, namesakesIn } from './joins';
import { isAside, languagesOf } from './languages';
import { usesOf } from './links';
import { ownersFinder } from './owners';

export function pinOf({
  name,
  version,
  file,
  line,
  or_newer: isMinimum,
}: Pin & { readonly or_newer?: boolean }): Pin {
  return { name, version: isMinimum && /^\d/.test(version) ? `>=${version}` : version, file, line };
}

/** The facts have no command for a `dev` script, though it is how most people run the project. */
function devCommandOf(tool: string | null, scripts: Manifest['scripts']): string | null {
  const script = scripts.find(({ name }) => name === 'dev');
  if (!script) return null;
  if (/^(?:make|just|task) dev$/.test(script.command)) return script.command;
  return tool !== null && ['npm', 'pnpm', 'yarn', 'bun'].includes(tool) ? `${tool} run dev` : null;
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
    commands: Object.entries({ ...commands, dev: devCommandOf(tool, scripts) }).flatMap(
      ([purpose, command]) => (command === null ? [] : [[purpose, command] as const]),
    ),
    scripts: scripts.map((script) => [script.name, script.command]),
    file,
  };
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
  const manifests = groupedBy(build.projects, ({ path }) => path);
  const folders = new Set(manifests.keys());
  const services = joinedServices(knowledge);
  const namesakesOf = namesakesIn(services);
  const projectOf = dockerfileFinder(knowledge);
  const served = new Set(mainOf(containers.dockerfiles).map(({ file }) => projectOf(file).project));
  const ids = new Set([...folders, ...served, ...services.map(({ project }) => project)]);
  const idOf = (file: string): string => foldersAbove(file).find((one) => ids.has(one)) ?? '';
  const ownersOf = ownersFinder(knowledge, ids);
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
      languages: languages.some(([language]) => !isAside(language))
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
      owners: ownersOf(id),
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
