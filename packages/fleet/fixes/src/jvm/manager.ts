import { children } from '@codegenie/parsers';
import { xmlIn } from '../documents';
import type { Files } from '../files';
import type { Manager, Workbench } from '../recipe';
import { snapshotOf } from '../snapshot';
import { openText } from '../text/manager';
import { versionsFrom } from '../text/sources';
import { rivalRules, usersInGradle } from './gradle';
import { rivalProfiles, usersInPoms } from './poms';
import { repositoriesFor } from './repositories';

/** `.Final`, `.RELEASE` and `-jre` are no prereleases. */
const PRERELEASE =
  /(?<![a-z])(?:alpha|beta|milestone|rc|cr|snapshot|preview|pre|pr|ea|eap|dev|[abm]\d+)(?![a-z])/i;
/** One release that is built several times, as Guava's are. */
const FLAVOUR = /[.-](?:android|(?:jre|jdk|java)\d*)$/;

const isPom = (file: string): boolean => file.endsWith('.xml');
const flavourOf = (version: string): string | undefined => FLAVOUR.exec(version)?.[0];

export async function openJvm(
  tool: string,
  file: string,
  files: Files,
  workbench: Workbench,
): Promise<Manager> {
  const repositories = repositoriesFor(workbench, files);
  const rows = (await snapshotOf(files)).packages.filter((row) => row.file === file);
  return openText(file, files, {
    ecosystem: 'maven',
    tool,
    locks: ['**/gradle.lockfile', '**/gradle/verification-metadata.xml'],
    relockCommand: (lock, names) =>
      lock.endsWith('.xml')
        ? 'gradle --write-verification-metadata sha256'
        : `gradle dependencies --update-locks ${names.join()}`,
    usersOf: (span, current) => (isPom(span.file) ? usersInPoms : usersInGradle)(span, current),
    rivalsOf: (name, span, before, after) =>
      (isPom(span.file) ? rivalProfiles : rivalRules)(name, span, before, after),
    isPrerelease: (version) => PRERELEASE.test(version),
    async versionsOf(name): Promise<string[]> {
      const [group = '', artifact = ''] = name.split(':');
      const path = [...group.split('.'), artifact].map(encodeURIComponent).join('/');
      const versions = await versionsFrom(name, repositories, async ({ url, headers }) => {
        const body = await workbench.fetch(`${url.replace(/\/$/, '')}/${path}/maven-metadata.xml`, {
          headers,
        });
        return children(body && xmlIn(body), 'versioning', 'versions', 'version').map(({ text }) =>
          text.trim(),
        );
      });
      const flavour = flavourOf(rows.find((row) => row.name === name)?.version ?? '');
      // From a version without one, Guava goes on as `-jre`.
      return versions.filter((one) =>
        flavour ? flavourOf(one) === flavour : flavourOf(one) !== '-android',
      );
    },
  });
}
