import { fileIn, folderOf, relativeTo, resolveIn, shellWord, upwardsFrom } from '../folders';
import type { Commands, Project, Reader, RuntimePin } from '../model';
import type { Repository } from '../repository';
import type { GoSettings } from './directives';
import { goMod, type GoMod } from './go-mod';
import { findDigests } from './go-sum';
import { goWork, type GoWork } from './go-work';
import { replacementsIn, resolveRequirements, type Resolution } from './requirements';

interface Workspace extends Resolution {
  readonly path: string;
  readonly file: string;
  readonly runtimes: readonly RuntimePin[];
}

function runtimesOf(file: string, { go, toolchain }: GoSettings): RuntimePin[] {
  const pins: RuntimePin[] = [];
  if (go) pins.push({ name: 'go', version: go.value, isMinimum: true, file, line: go.line });
  if (toolchain?.value.startsWith('go'))
    pins.push({ name: 'go', version: toolchain.value.slice(2), file, line: toolchain.line });
  return pins;
}

function commandsOf(go: string, packages: string): Commands {
  return {
    build: `${go} build ${packages}`,
    test: `${go} test ${packages}`,
    lint: `${go} vet ${packages}`,
  };
}

function workspaceOf(file: string, work: GoWork, modules: ReadonlyMap<string, GoMod>): Workspace {
  const path = folderOf(file);
  const used = [...new Set(work.uses.flatMap((use) => resolveIn(path, use) ?? []))]
    .map((folder) => fileIn(folder, 'go.mod'))
    .flatMap((manifest) => {
      const module = modules.get(manifest);
      return module ? [[manifest, module] as const] : [];
    });
  return {
    path,
    file,
    runtimes: runtimesOf(file, work),
    members: new Map(used.map(([manifest, { module }]) => [module, folderOf(manifest)])),
    // One member's replacements hold for all of them.
    replacements: [replacementsIn([[file, work]]), replacementsIn(used)],
  };
}

function moduleProject(
  repository: Repository,
  [file, module]: readonly [string, GoMod],
  nearest: Workspace | undefined,
): Project {
  const path = folderOf(file);
  const workspace = nearest?.members.get(module.module) === path ? nearest : undefined;
  const alone = { members: new Map(), replacements: [replacementsIn([[file, module]])] };
  // Go refuses to build a module that the go.work above it leaves out.
  const go = nearest && !workspace ? 'GOWORK=off go' : 'go';
  const { dependencies, dependsOn } = resolveRequirements(
    file,
    module,
    workspace ?? alone,
    (folder) => repository.has(fileIn(folder, 'go.mod')),
  );
  return {
    path,
    file,
    name: module.module,
    version: null,
    packageManager: 'go',
    workspace: workspace && workspace.path !== path ? workspace.path : null,
    dependsOn,
    commands: { install: `${go} mod download` },
    conventionalCommands: {
      ...commandsOf(go, './...'),
      ...(repository.has(fileIn(path, 'main.go')) && { start: `${go} run .` }),
    },
    scripts: [],
    dependencies,
    runtimes: [...runtimesOf(file, module), ...(nearest?.path === path ? nearest.runtimes : [])],
  };
}

/** `./...` matches nothing in a folder that is no module, so each member is named. */
function workspaceProject({ path, file, members, runtimes }: Workspace): Project {
  const packages = Array.from(members.values(), (folder) =>
    shellWord(`./${relativeTo(path, folder)}/...`),
  );
  return {
    path,
    file,
    name: null,
    version: null,
    packageManager: 'go',
    workspace: null,
    dependsOn: [],
    commands: { install: 'go mod download' },
    conventionalCommands: packages.length > 0 ? commandsOf('go', packages.join(' ')) : {},
    scripts: [],
    dependencies: [],
    runtimes,
  };
}

async function findProjects(repository: Repository): Promise<Project[]> {
  const modules = await repository.readAll(goMod);
  const workspaces = new Map<string, Workspace>();
  for (const [file, work] of await repository.readAll(goWork))
    workspaces.set(folderOf(file), workspaceOf(file, work, modules));
  const nearestTo = (file: string): Workspace | undefined =>
    upwardsFrom(folderOf(file))
      .map((folder) => workspaces.get(folder))
      .find(Boolean);
  return [
    ...Array.from(modules, (entry) => moduleProject(repository, entry, nearestTo(entry[0]))),
    ...[...workspaces.values()]
      .filter(({ path }) => !modules.has(fileIn(path, 'go.mod')))
      .map(workspaceProject),
  ];
}

export const reader: Reader = {
  findProjects,
  // go.sum is no lock: it keeps the hashes of modules that the build does not use.
  findLocks: () => Promise.resolve([]),
  findDigests,
};
