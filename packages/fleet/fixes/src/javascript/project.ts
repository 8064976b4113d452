// What the five JavaScript package managers have in common. Each supplies a `Tool`.
import { CodegenieError } from '@codegenie/errors';
import type { Environment } from '@codegenie/exec-allowlist';
import { join, posix } from 'node:path';
import type { Files } from '../files';
import type { Copy, Manager, Workbench } from '../recipe';
import { remembered } from '../remembered';
import { localInputs, settingsFor, writeManifests, writeNpmrc } from './copy';
import { mappingIn, stringOf } from '../documents';
import { gitDependencyIn } from './git-dependencies';
import { withAddressesOf } from './lock-style';
import { overridesIn, withOverrides } from './overrides';
import { openRegistry } from './registry/client';
import { registrySettings } from './registry/settings';
import { selects } from './selectors';
import { RULES } from './specifiers';
import type { Project, Tool } from './tool';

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

  const known = new WeakMap<Files, ReturnType<typeof overridesIn>>();
  function overrides(files: Files): ReturnType<typeof overridesIn> {
    return remembered(known, files, () => overridesIn(files, tool.tables));
  }

  return {
    ...registry,
    rules: RULES,
    hasCopies: true,
    canOverride: true,
    omitsPeers: program === 'yarn',
    installRuns: runs ?? gitDependencyIn(start, file),
    overridesOf: (name, files) =>
      overrides(files)
        .filter((one) => one.name === name)
        .map((one) => ({ file: one.file, range: one.range })),
    isOverridden: (need, parent, files) =>
      overrides(files).some(({ selector }) => selects(selector, need, parent)),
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
