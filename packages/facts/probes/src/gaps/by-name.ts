// The gaps that a file's name is enough to show.
import { isUnmapped } from '@codegenie/code/symbols';
import type { ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { ProjectRow } from '../build-system/facts';
import type { Gap, Topic } from './facts';
import { ASSEMBLIES, AUTO_IMPORTERS, JARS, UNREAD_FORMATS } from './unread-formats';
import { unreadLanguageOf } from './unread-languages';

const WHAT: Partial<Record<Topic, string>> = {
  packages: 'the packages',
  projects: 'the build commands',
  ci: 'the jobs',
  owners: 'the owners',
  images: 'what is deployed',
};

/** A build tool's own launcher, or what tests read. */
const NO_LIBRARY = /-wrapper\.jar$|sbt-launch[^/]*$|(?:^|\/)(?:tests?|it|\w+Test)\//;

const NEVER_READ = { reason: 'are not read', remedy: 'search those files, as with "git grep"' };
const READ_ON_DEMAND = {
  reason: 'a gather does not read',
  remedy: 'ask "codegenie file <path>" or "codegenie refs <name>", which do',
};

export function formatGaps(files: ProbeFiles): Gap[] {
  return UNREAD_FORMATS.flatMap(({ name, files: globs, hides, ecosystem, remedy }) =>
    files.list(...globs).map((file): Gap => ({
      kind: 'unread_format',
      message: `${WHAT[hides[0] ?? 'packages'] ?? ''} in ${name} files, which are not read`,
      remedy,
      hides,
      ...(ecosystem !== undefined && { ecosystems: [ecosystem] }),
      role: files.roleOf(file),
      file,
    })),
  );
}

export function jarGaps(files: ProbeFiles): Gap[] {
  const jars = files.list(JARS).filter((file) => !NO_LIBRARY.test(file));
  return jars.map((file) => ({
    kind: 'unread_format',
    message: 'the packages in jars that are committed',
    remedy: 'declare them in the build',
    hides: ['packages'],
    ecosystems: ['maven'],
    role: files.roleOf(file),
    file,
  }));
}

/** One for each folder. Outside a .NET repository, such a file is native code. */
export function assemblyGaps(files: ProbeFiles, projects: readonly ProjectRow[]): Gap[] {
  if (!projects.some(({ ecosystem }) => ecosystem === 'nuget')) return [];
  const assemblies = files.list(ASSEMBLIES).filter((file) => !NO_LIBRARY.test(file));
  return Array.from(groupedBy(assemblies, (file) => posix.dirname(file)).values(), ([file]) => ({
    kind: 'unread_format',
    message: 'the packages in DLLs that are committed',
    remedy: 'reference them as NuGet packages',
    hides: ['packages'],
    ecosystems: ['nuget'],
    role: files.roleOf(file),
    file,
  }));
}

export function autoImportGaps(files: ProbeFiles): Gap[] {
  return Object.entries(AUTO_IMPORTERS).flatMap(([name, glob]) =>
    files.list(glob).map((file): Gap => ({
      kind: 'unread_format',
      message: `the uses of what ${name} imports automatically`,
      remedy: 'search for the exported names, as with "git grep"',
      hides: ['imports'],
      ecosystems: ['npm'],
      role: files.roleOf(file),
      file,
    })),
  );
}

/** One for each language and role, which cites one of its files. */
export function languageGaps(
  files: ProbeFiles,
  what = 'the imports and exports of',
  isRead: (file: string) => boolean = () => false,
): Gap[] {
  const sources = files.list().flatMap((file) => {
    const language = unreadLanguageOf(file);
    return language && !isRead(file) ? [{ language, file, role: files.roleOf(file) }] : [];
  });
  const groups = groupedBy(sources, ({ language, role }) => `${language.name} ${role}`);
  return Array.from(groups.values(), (same): Gap => {
    // What is at the top is mostly a manifest or a setting, such as Package.swift.
    const { language, file, role } = same.find((one) => /^\w.*\//.test(one.file)) ?? same[0];
    const { reason, remedy } = isUnmapped(file) ? READ_ON_DEMAND : NEVER_READ;
    return {
      kind: 'unread_language',
      message: `${what} ${language.name} files, which ${reason}`,
      remedy,
      hides: ['imports'],
      ecosystems: language.ecosystems,
      language: language.name,
      ...(same.length > 1 && { files: same.length }),
      role,
      file,
    };
  });
}
