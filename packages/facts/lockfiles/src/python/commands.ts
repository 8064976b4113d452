import { posix } from 'node:path';
import { relativeTo, shellWord } from '../folders';
import type { Commands, Project } from '../model';
import type { Environments } from './environments';
import { isOwnNeed } from './groups';
import { compiledFrom, type Wanted } from './includes';
import type { Locker } from './package-manager';
import type { Pyproject } from './pyproject';
import type { Script } from './toml-requirements';

export interface Setup {
  readonly path: string;
  readonly manager: Locker | 'pip';
  readonly isLocked: boolean;
  /** pip can install the folder itself. */
  readonly isInstallable: boolean;
  readonly hasManagePy: boolean;
  readonly pyproject: Pyproject | undefined;
  /** Where Hatch or Pixi would run a tool. */
  readonly elsewhere: Environments | undefined;
  readonly requirementFiles: readonly string[];
  readonly wanted: readonly Wanted[];
  readonly scripts: readonly Script[];
}

const TOOLS = [
  { command: 'test', name: 'pytest', run: 'pytest' },
  { command: 'lint', name: 'ruff', run: 'ruff check .' },
  { command: 'lint', name: 'flake8', run: 'flake8' },
] as const;

const isIn = ({ file, manifest = file }: Wanted, ...names: string[]): boolean =>
  names.includes(posix.basename(manifest));

/** What the install needs to be told to bring in a requirement, or undefined if it cannot. */
function flagFor(
  wanted: Wanted,
  { path, manager, pyproject, isInstallable }: Setup,
): string | undefined {
  const { scope, group } = wanted;
  const word = shellWord(group ?? '');
  if (manager === 'pipenv')
    return isIn(wanted, 'Pipfile') && /^(dev-)?packages$/.test(word) ? '' : undefined;
  if (manager === 'pip' && !isIn(wanted, 'pyproject.toml', 'setup.cfg', 'setup.py')) {
    const isCompiled =
      wanted.file.endsWith('.in') && wanted.namedAt?.file === compiledFrom(wanted.file);
    return isCompiled ? undefined : `-r ${shellWord(relativeTo(path, wanted.file))}`;
  }
  if (manager !== 'pip' && !isIn(wanted, 'pyproject.toml')) return undefined;
  if (isOwnNeed(wanted)) return manager !== 'pip' ? '' : isInstallable ? '-e .' : undefined;
  if (group === null) return undefined;
  if (scope === 'optional') {
    const pip = `-e ${shellWord(`.[${group}]`)}`;
    return { pip, uv: `--extra ${word}`, poetry: `--extras ${word}`, pdm: `-G ${word}` }[manager];
  }
  if (manager === 'poetry')
    return pyproject?.optionalGroups.includes(group) ? `--with ${word}` : '';
  if (manager === 'pdm' || (manager === 'uv' && pyproject?.defaultGroups.includes(group)))
    return '';
  return `--group ${word}`;
}

/** The files that pip should be given for the project itself. */
function pipTargets({ path, requirementFiles, isInstallable }: Setup): string[] {
  const files = requirementFiles.map((file) => relativeTo(path, file));
  const usual = /^requirements([-_./](base|main|common|prod|production))?\.txt$/;
  const main = ['requirements.txt', ...files.filter((file) => usual.test(file)), 'requirements.in']
    .filter((file) => files.includes(file))
    .at(0);
  const file = main ?? (isInstallable || files.length > 1 ? undefined : files[0]);
  return [...(file ? [`-r ${shellWord(file)}`] : []), ...(isInstallable ? ['-e .'] : [])];
}

function installOf(setup: Setup, flags: readonly string[]): string | undefined {
  const { manager, isLocked } = setup;
  const words = new Set([...(manager === 'pip' ? pipTargets(setup) : []), ...flags]);
  if (flags.some((flag) => flag.startsWith("-e '.["))) words.delete('-e .');
  words.delete('');
  const start = {
    uv: isLocked ? 'uv sync --locked' : 'uv sync',
    poetry: 'poetry install',
    pdm: isLocked ? 'pdm sync' : 'pdm install',
    pipenv: isLocked ? 'pipenv sync --dev' : 'pipenv install --dev',
    pip: 'pip install',
  }[manager];
  return manager === 'pip' && words.size === 0 ? undefined : [start, ...words].join(' ');
}

function buildOf({ manager, pyproject, isInstallable }: Setup): string | undefined {
  if (manager === 'pip' || manager === 'pipenv')
    return isInstallable ? 'pip wheel --no-deps .' : undefined;
  return pyproject?.isPackage ? `${manager} build` : undefined;
}

/** A tool is offered only if the project asks for it, and then the install brings it in. */
export function commandsOf(setup: Setup): Pick<Project, 'commands' | 'conventionalCommands'> {
  const { manager, elsewhere } = setup;
  const isPixi = manager === 'pip' && elsewhere?.usesPixi === true;
  const prefix = isPixi ? 'pixi run ' : manager === 'pip' ? '' : `${manager} run `;
  const commands: { -readonly [name in keyof Commands]: string } = {};
  const conventionalCommands: typeof commands = {};
  const flags: string[] = [];
  for (const { command, name, run } of TOOLS) {
    if (conventionalCommands[command]) continue;
    const [flag] = setup.wanted
      .filter((wanted) => wanted.name === name && wanted.direct !== false)
      .flatMap((wanted) => flagFor(wanted, setup) ?? [])
      .sort((a, b) => a.length - b.length);
    const own = elsewhere?.environments.find(({ packages }) => packages.includes(name));
    if (own && (flag === undefined || isPixi)) conventionalCommands[command] = own.prefix + run;
    else if (flag !== undefined) {
      conventionalCommands[command] = prefix + run;
      flags.push(flag);
    }
  }
  if (elsewhere?.builtInTest) conventionalCommands.test ??= elsewhere.builtInTest;
  if (setup.hasManagePy && setup.wanted.some(({ name }) => name === 'django')) {
    conventionalCommands.start = `${prefix}python manage.py runserver`;
    if (!setup.wanted.some(({ name }) => name === 'pytest' || name === 'pytest-django'))
      conventionalCommands.test = `${prefix}python manage.py test`;
  }
  const install = isPixi ? 'pixi install' : installOf(setup, flags);
  const build = buildOf(setup);
  if (install) commands.install = install;
  if (build) conventionalCommands.build = build;
  for (const command of ['build', 'test', 'lint', 'start'] as const)
    if (setup.scripts.some(({ name }) => name === command)) commands[command] = prefix + command;
  return { commands, conventionalCommands };
}
