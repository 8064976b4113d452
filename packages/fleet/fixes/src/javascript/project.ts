// What the five JavaScript package managers have in common. Each supplies a `Tool`.
import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { join, posix } from 'node:path';
import type { Files } from '../files';
import type { Copy, Manager, Move, Workbench } from '../recipe';
import { localInputs, settingsFor, specifiersIn, writeManifests, writeNpmrc } from './copy';
import { mappingIn, stringOf, type Mapping } from '../documents';
import { withAddressesOf } from './lock-style';
import { overridesIn, withOverrides, type PackageAsker, type Table } from './overrides';
import { openRegistry, type NpmRegistry } from './registry/client';
import { registrySettings, type RegistrySettings, type ToolFiles } from './registry/settings';
import { RULES } from './specifiers';

export interface Project {
  /** The lock. */
  readonly file: string;
  readonly folder: string;
  readonly settings: RegistrySettings;
  readonly registry: NpmRegistry;
  /** The version of the tool on PATH. */
  version(): Promise<string>;
  /** Runs the tool on a copy of `files`, with `lock` in the lock's place, and gives the lock that it leaves. */
  run(files: Files, lock: string, args: readonly string[]): Promise<string>;
}

export interface Tool extends ToolFiles {
  /** The version that the repository asks for, if `packageManager` does not say. */
  readonly wanted?: string | undefined;
  /** What of the repository's it cannot help running. */
  readonly runs?: string | undefined;
  /** Matches what names the format of its lock, which a fix may not change. */
  readonly format?: RegExp;
  readonly frozenArgs: readonly string[];
  readonly installArgs: readonly string[];
  /** Where it reads overrides. A new one goes to the first that has any, or else to the first. */
  readonly tables: readonly Table[];
  /** Those of them that this version of the tool reads, if not all. */
  tablesFor?(version: string): readonly Table[];
  /** The keys of an override that holds for this asker alone. */
  selectorOf(move: Move, asker: PackageAsker): readonly string[];
  /** Whether this version of the tool can be used at all. */
  suits?(version: string): boolean;
  adaptManifest?(manifest: Mapping): Mapping;
  adaptLock?(lock: string): string;
  /** Writes the tool's own settings into a copy. */
  configure(copy: Copy, files: Files, settings: RegistrySettings): Environment;
  /** Gives the new lock. The lasting overrides are in `files` already. */
  relock(project: Project, files: Files, moves: readonly Move[]): Promise<string>;
}

const GIT =
  /^(?:git[+:@]|ssh:|github:|gitlab:|bitbucket:|[\w.-]+\/[\w.-]+(?:#|$))|\.git(?:#|$)|github\.com/;
const LOCKED_GIT = /git\+\w+:|git:\/\/|github:|\.git#|#commit=|type: git\b/;

/** A git dependency is built when it is fetched, and some tools do that whatever they are told. */
export function gitDependencyIn(files: Files, file: string): string | undefined {
  const isDeclared = specifiersIn(files, posix.dirname(file)).some(
    ({ specifier }) => !/^\.\.?\//.test(specifier) && GIT.test(specifier),
  );
  const resolutions = files.text(file).match(/^\s*"?(?:resolved|resolution|version)\b.*/gm) ?? [];
  return isDeclared || resolutions.some((line) => LOCKED_GIT.test(line))
    ? 'the build of a git dependency'
    : undefined;
}

/** With Corepack on PATH, the version that the repository names is fetched from the user's own registry. */
function corepackFor({ env, home }: Workbench): Environment & { COREPACK_HOME: string } {
  const passed = Object.entries(env).filter(([name]) =>
    /^COREPACK_(?:NPM_REGISTRY|INTEGRITY_KEYS|ENABLE_NETWORK)$/.test(name),
  );
  return {
    ...Object.fromEntries(passed),
    COREPACK_HOME:
      env.COREPACK_HOME ?? join(env.XDG_CACHE_HOME ?? join(home, '.cache'), 'node/corepack'),
    COREPACK_ENABLE_AUTO_PIN: '0',
    COREPACK_ENABLE_DOWNLOAD_PROMPT: '0',
    COREPACK_ENV_FILE: '0',
  };
}

export function openProject(file: string, start: Files, workbench: Workbench, tool: Tool): Manager {
  const { program, runs } = tool;
  const folder = posix.dirname(file);
  const settings = registrySettings(workbench, start, folder, tool);
  const registry = openRegistry(workbench, settings);
  const named = stringOf(mappingIn(start, folder, 'package.json').packageManager) ?? '';
  const wanted =
    new RegExp(`^${program}@(\\d+\\.\\d+\\.\\d+(?:-[\\w.]+)?)(?:\\+|$)`).exec(named)?.[1] ??
    tool.wanted;
  const inputs = localInputs(start, folder);
  const corepack = corepackFor(workbench);
  const toolHint = `put ${program} ${wanted ?? 'of the version that wrote the lock'} on PATH${program === 'bun' ? '' : `, as "corepack enable ${program}" does`}`;

  function launch(
    copy: Copy,
    files: Files,
    args: readonly string[],
    env: Environment,
  ): Promise<string> {
    // Corepack looks above the project for this, and the tools themselves do not.
    if (wanted)
      copy.write('../package.json', JSON.stringify({ packageManager: `${program}@${wanted}` }));
    const own = settingsFor(copy, settings);
    return copy.run(program, args, {
      cwd: folder,
      readable: [corepack.COREPACK_HOME],
      env: {
        ...corepack,
        ...env,
        ...writeNpmrc(copy, files, folder, own),
        ...tool.configure(copy, files, own),
      },
    });
  }

  function runIn(copy: Copy, files: Files, lock: string, args: readonly string[]): Promise<string> {
    for (const input of inputs) copy.write(input, files.read(input));
    writeManifests(copy, files, (manifest) => tool.adaptManifest?.(manifest) ?? manifest);
    copy.write(file, tool.adaptLock?.(lock) ?? lock);
    // Outside the sandbox, Yarn may not reach a git dependency that a new version brings.
    return launch(
      copy,
      files,
      args,
      program === 'yarn' && !copy.isUntrusted ? { GIT_ALLOW_PROTOCOL: 'none' } : {},
    );
  }

  let version: Promise<string> | undefined;
  const project: Project = {
    file,
    folder,
    settings,
    registry,
    version: () =>
      (version ??= workbench.inCopy(async (copy) => {
        const printed = await launch(copy, start, ['--version'], {});
        return printed.trim().split('\n').at(-1) ?? '';
      })),
    run: (files, lock, args) =>
      workbench.inCopy(
        async (copy) => {
          await runIn(copy, files, lock, args);
          return copy.read(file).toString().replaceAll('\r\n', '\n');
        },
        { runs },
      ),
  };

  const overrides = new WeakMap<Files, ReturnType<typeof overridesIn>>();
  return {
    ...registry,
    rules: RULES,
    hasCopies: true,
    canOverride: true,
    omitsPeers: program === 'yarn',
    installRuns: runs ?? gitDependencyIn(start, file),
    overridesOf(name, files): { file: string; range: string }[] {
      const all = overrides.get(files) ?? overridesIn(files, tool.tables);
      overrides.set(files, all);
      return all
        .filter((one) => one.name === name)
        .map((one) => ({ file: one.file, range: one.range }));
    },
    async findTool(): Promise<string> {
      const found = await project.version();
      // Another major version can rewrite many lines, so a reviewer should know.
      const isOther = wanted !== undefined && parseInt(wanted) !== parseInt(found);
      if (tool.suits?.(found) ?? true)
        return `${program} ${found}${isOther ? `, though the project names ${wanted}` : ''}`;
      throw new CodegenieError(
        'SETUP_NEEDED',
        `${program} ${found} cannot write ${file}`,
        toolHint,
      );
    },
    async relock(current, moves): Promise<Files> {
      const tables = tool.tablesFor?.(await project.version()) ?? tool.tables;
      const files = withOverrides(current, moves, tables, (move, asker) =>
        tool.selectorOf(move, asker),
      );
      const before = files.text(file);
      const after = await tool.relock(project, files, moves);
      const formatOf = (lock: string): string =>
        (lock.match(tool.format ?? /^/) ?? []).join().replace(/['"]/g, '');
      if (formatOf(before) !== formatOf(after))
        throw new CodegenieError(
          'SETUP_NEEDED',
          `${program} ${await project.version()} would rewrite ${file} in another format, or with other settings`,
          toolHint,
        );
      return files.withText(file, withAddressesOf(before, after, settings.registry));
    },
    async checkFrozen(files): Promise<string> {
      await project.run(files, files.text(file), tool.frozenArgs);
      return [program, ...tool.frozenArgs.slice(0, 2)].join(' ');
    },
    async install(files, copy): Promise<void> {
      await runIn(copy, files, files.text(file), tool.installArgs);
    },
  };
}
