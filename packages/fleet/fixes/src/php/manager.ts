import { posix } from 'node:path';
import { vendored } from '../declines';
import { listOf, mappingOf, parseMapping, stringOf, stringsOf, type Mapping } from '../documents';
import type { Files } from '../files';
import type { Manager, Requirement, Workbench } from '../recipe';
import { runComposer } from './tool';

/** Nothing is installed here, so the extensions of this machine's PHP say nothing. */
const PLATFORM = ['--ignore-platform-req=ext-*', '--ignore-platform-req=lib-*'];

/** A name without a vendor is PHP itself, or an extension. */
function requirementsIn(table: Mapping, version: string): Requirement[] {
  return Object.entries(table).flatMap(([name, written]) => {
    const range = stringOf(written)?.replace('self.version', version);
    return name.includes('/') && range ? { name: name.toLowerCase(), range } : [];
  });
}

export function openComposer(file: string, first: Files, workbench: Workbench): Manager {
  const lock = parseMapping('.json', first.text(file));
  const locked = [...listOf(lock.packages), ...listOf(lock['packages-dev'])].map(mappingOf);
  const vendor = posix.join(posix.dirname(file), 'vendor');

  // Only Composer knows every kind of repository, and which of them comes first.
  async function show(...words: string[]): Promise<Mapping> {
    const args = ['show', '--available', '--format=json', '--', ...words];
    return parseMapping('.json', (await runComposer(workbench, first, file, args)).printed);
  }

  return {
    isFlat: true,
    rules: { isPrerelease: (version) => /dev|alpha|beta|rc|\d[ab]\d/i.test(version) },
    versionsOf: async (name) =>
      stringsOf((await show(name)).versions).filter((one) => !one.includes('dev')),
    async requirementsOf(name, version): Promise<Requirement[]> {
      const entry = locked.find((one) => one.name === name && one.version === version);
      return requirementsIn(
        mappingOf(entry ? entry.require : (await show(name, version)).requires),
        version,
      );
    },
    async findTool(): Promise<string> {
      if (first.has(`${vendor}/composer/installed.json`))
        throw vendored(vendor, 'composer install');
      const { printed } = await runComposer(workbench, first, file, ['--version']);
      return `composer ${/\d[\w.-]*/.exec(printed)?.[0] ?? ''}`;
    },
    async relock(files, moves): Promise<Files> {
      if (moves.length === 0) return files;
      const wanted = moves.map(({ name, to }) => `${name}:${to}`);
      const args = ['update', '--no-install', '--no-audit', ...PLATFORM, '--', ...wanted];
      return files.withText(file, (await runComposer(workbench, files, file, args)).lock);
    },
    async checkFrozen(files): Promise<string> {
      await runComposer(workbench, files, file, [
        'validate',
        '--check-lock',
        '--no-check-all',
        '--no-check-publish',
      ]);
      return 'composer validate --check-lock';
    },
  };
}
