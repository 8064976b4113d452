import { CodegenieError } from '@codegenie/errors';
import { join, posix } from 'node:path';
import type { Files } from '../../files';
import type { Copy, Manager, Move, Workbench } from '../../recipe';
import { allowedIn, caFileIn, specifiersIn } from '../copy';
import {
  mappingIn,
  mappingOf,
  only,
  parseMapping,
  stringOf,
  without,
  type Mapping,
} from '../../documents';
import { gitDependencyIn } from '../git-dependencies';
import { openProject } from '../project';
import type { Project } from '../tool';
import { loginFor, type RegistrySettings } from '../registry/settings';
import { splitAlias } from '../specifiers';
import { blocksIn, rekey, type Block, type Dialect } from './blocks';

/** The settings that shape a lock or a layout. Others, such as `plugins` and `yarnPath`, name code. */
const SETTINGS = `
  catalog catalogs compressionLevel defaultProtocol enableTransparentWorkspaces nmHoistingLimits nodeLinker
  npmMinimalAgeGate npmPreapprovedPackages packageExtensions pnpFallbackMode pnpMode`
  .trim()
  .split(/\s+/);

const OWN_PROTOCOLS =
  /^(?:npm|workspace|patch|file|link|portal|https?|jsr|git|git\+\w+|ssh|github)$/;
/** Yarn reads a file of this name in every folder above the project too, so it is one that none has. */
const RC = `.yarnrc-${process.pid}.yml`;
const FORMAT = /^__metadata:\n(?: .*\n)+/m;
const RELOCK = ['install', '--mode=update-lockfile'];

function pluginsOf(rc: Mapping): string[] {
  return [rc.plugins ?? []].flat().flatMap((one) => stringOf(mappingOf(one).path ?? one) ?? []);
}

/** `exec:` runs a script, and any other protocol that Yarn lacks is a plugin's. */
function codeIn(files: Files, file: string, rc: Mapping): string | undefined {
  const lock = parseMapping('yarn.yml', files.text(file));
  const written = JSON.stringify([
    lock,
    specifiersIn(files, posix.dirname(file)),
    only(rc, SETTINGS),
  ]);
  const protocols = Object.values(lock).flatMap(
    (entry) => /^.[^@]*@([\w+]+):/.exec(stringOf(mappingOf(entry).resolution) ?? '')?.[1] ?? [],
  );
  if (pluginsOf(rc).length > 0 && !protocols.every((one) => OWN_PROTOCOLS.test(one)))
    return 'its Yarn plugins';
  return /\bexec(?::|%(?:25)*3A)/i.test(written)
    ? 'the script of an exec: dependency'
    : gitDependencyIn(files, file);
}

function registriesOf(settings: RegistrySettings): Mapping {
  const urls = [settings.registry, ...settings.scopes.values()];
  const logins = urls.flatMap((url) => {
    const [kind, secret] = loginFor(settings, url)?.split(' ') ?? [];
    if (secret === undefined) return [];
    return [
      [
        url.replace(/\/$/, ''),
        { npmAlwaysAuth: true, [kind === 'Bearer' ? 'npmAuthToken' : 'npmAuthIdent']: secret },
      ] as const,
    ];
  });
  return {
    npmRegistryServer: settings.registry,
    npmScopes: Object.fromEntries(
      Array.from(settings.scopes, ([scope, url]) => [scope.slice(1), { npmRegistryServer: url }]),
    ),
    npmRegistries: Object.fromEntries(logins),
    unsafeHttpWhitelist: urls
      .filter((url) => url.startsWith('http:'))
      .map((url) => new URL(url).hostname),
  };
}

function dialectOf(project: Project, files: Files, moves: readonly Move[]): Dialect {
  const holds = ({ body }: Block, name: string, version: string): boolean =>
    /^ {2}resolution: "?(.*?)(?:::.*)?"?$/m.exec(body)?.[1] === `${name}@npm:${version}`;
  let fetched: Promise<string> | undefined;
  /** Yarn writes the entries itself, with their checksums, for a project that asks for only these. */
  function lockOfTargets(): Promise<string> {
    const dependencies = Object.fromEntries(
      moves.map(({ name, to }, index) => [`target-${index}`, `npm:${name}@${to}`]),
    );
    const manifest = posix.join(project.folder, 'package.json');
    const lock = blocksIn(files.text(project.file)).header;
    return project.run(files.withText(manifest, JSON.stringify({ dependencies })), lock, RELOCK);
  }
  return {
    holds,
    descriptorsOf(key, specifier): string[] {
      const { name = key, range } = splitAlias(specifier);
      return [`${name}@npm:${range}`, ...(name === key ? [] : [`${key}@${specifier}`])];
    },
    keyOf: (descriptors) => `? ${JSON.stringify(descriptors.join(', '))}\n`,
    async bodyOf({ name, to }): Promise<string> {
      const block = blocksIn(await (fetched ??= lockOfTargets())).blocks.find((one) =>
        holds(one, name, to),
      );
      if (block) return block.body;
      throw new CodegenieError(
        'CHECK_FAILED',
        `yarn did not lock ${name} ${to}`,
        'try to add it to an empty project',
      );
    },
  };
}

/** Yarn leaves a current lock as it is. So the lock is stale, or the copy lacks a plugin that shapes it. */
function refuseDrift(file: string, before: string, after: string): void {
  const [old = [], now = []] = [before, after].map((lock) =>
    lock.split('\n').filter((line) => !/^(?:#|$| {2}checksum:)/.test(line)),
  );
  const line = now.find((one, index) => one !== old[index]) ?? old[now.length];
  if (line === undefined) return;
  throw new CodegenieError(
    'SETUP_NEEDED',
    `yarn changes ${file} even when asked for nothing, from ${line.trim().slice(0, 80)}`,
    'install and commit the lock, with the version of Yarn that the project names',
  );
}

export function openBerry(file: string, files: Files, workbench: Workbench): Manager {
  const folder = posix.dirname(file);
  const rc = mappingIn(files, folder, '.yarnrc.yml');
  const runs = codeIn(files, file, rc);

  function configure(
    copy: Copy,
    current: Files,
    settings: RegistrySettings,
  ): Record<string, string | undefined> {
    const written = mappingIn(current, folder, '.yarnrc.yml');
    // In the sandbox it gets its plugins, and the settings that only they know.
    const own = copy.isUntrusted
      ? without(written, ['yarnPath', 'npmAuthToken', 'npmAuthIdent'])
      : allowedIn(written, SETTINGS);
    for (const plugin of pluginsOf(own).map((path) => posix.join(folder, path)))
      if (current.has(plugin)) copy.write(plugin, current.read(plugin));
    copy.write(posix.join(folder, RC), JSON.stringify(own));
    copy.write(join(copy.home, '.yarnrc.yml'), JSON.stringify(registriesOf(settings)));
    copy.write(join(copy.home, RC), JSON.stringify(registriesOf(settings)));
    return {
      YARN_RC_FILENAME: RC,
      YARN_IGNORE_PATH: '1',
      YARN_ENABLE_SCRIPTS: '0',
      YARN_ENABLE_TELEMETRY: '0',
      YARN_ENABLE_IMMUTABLE_INSTALLS: '0',
      // With Plug'n'Play the tests read the cache, so it has to be in the project.
      YARN_ENABLE_GLOBAL_CACHE: '0',
      YARN_GLOBAL_FOLDER: join(copy.cache, 'berry'),
      YARN_HTTPS_PROXY:
        settings.proxy ??
        (copy.isUntrusted ? undefined : (workbench.env.https_proxy ?? workbench.env.HTTPS_PROXY)),
      ...(settings.ca && { NODE_EXTRA_CA_CERTS: caFileIn(copy) }),
    };
  }

  return openProject(file, files, workbench, {
    program: 'yarn',
    user: ['.yarnrc.yml'],
    project: ['.yarnrc.yml'],
    wanted: /yarn-(\d+\.\d+\.\d+)\.c?js$/.exec(stringOf(rc.yarnPath) ?? '')?.[1],
    runs,
    format: FORMAT,
    frozenArgs: ['install', '--immutable', '--mode=skip-build'],
    installArgs: ['install', '--immutable', '--mode=skip-build'],
    tables: [{ file: posix.join(folder, 'package.json'), path: ['resolutions'] }],
    selectorOf: ({ name }, asker) => [`${asker.name}@npm:${asker.version}/${asker.alias ?? name}`],
    suits: (version) => parseInt(version) >= 3,
    configure,
    async relock(project, current, moves): Promise<string> {
      const before = current.text(file);
      const after = await project.run(
        current,
        await rekey(before, moves, dialectOf(project, current, moves)),
        RELOCK,
      );
      if (moves.length === 0 && FORMAT.exec(before)?.[0] === FORMAT.exec(after)?.[0])
        refuseDrift(file, before, after);
      return after;
    },
  });
}
