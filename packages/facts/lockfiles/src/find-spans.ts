// Where ranges and locked versions are written, for an edit that leaves the rest of a file as it is.
// This is worked out on demand, so a gather pays nothing for it.
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import type { EcosystemName, Evidence } from './model';
import { readersFor } from './readers';
import { openRepository, type FileSource } from './repository';
import { spanFinder, type Span, type SpanFinder } from './span';

/** `span` is null where the text is put together from parts, or cannot be told from another on its line. */
type Spelled = Evidence & {
  readonly ecosystem: EcosystemName;
  readonly name: string;
  readonly span: Span | null;
};

/** `file` and `line` cite the declaration. The span may be elsewhere: in a catalog, a property or a parent. */
export type RangeSpan = Spelled & { readonly project: string; readonly range: string };

export type VersionSpan = Spelled & { readonly version: string };

type Source = FileSource & Pick<ProbeFiles, 'read'>;
type Locate = (at: Evidence, text: string, names: readonly string[]) => Promise<Span | null>;

function locatorOf(files: Source, warn: (problem: Diagnostic) => void): Locate {
  const finders = new Map<string, SpanFinder | undefined>();
  return async ({ file, line }, text, names) => {
    if (!finders.has(file)) {
      const read = await files.read(file);
      if (!read.ok) warn(read.problem);
      finders.set(file, read.ok ? spanFinder(file, read.value) : undefined);
    }
    return finders.get(file)?.(line, text, [...names, 'version']) ?? null;
  };
}

/** The span of each declared range and each locked version, of the packages that are wanted. */
export async function findSpans(
  files: Source,
  isWanted: (ecosystem: EcosystemName, name: string) => boolean = () => true,
): Promise<{ ranges: RangeSpan[]; versions: VersionSpan[]; warnings: Diagnostic[] }> {
  const { repository, warnings } = openRepository(files);
  const locate = locatorOf(files, (problem) => repository.warn(problem));
  const ranges: RangeSpan[] = [];
  const versions: VersionSpan[] = [];
  for (const [ecosystem, reader] of await readersFor(files)) {
    const projects = await reader.findProjects(repository);
    for (const { path: project, dependencies } of projects) {
      for (const { name, alias = name, range, rangeAt, file, line } of dependencies) {
        if (range === null || !isWanted(ecosystem, name)) continue;
        const span = await locate(rangeAt ?? { file, line }, range, [alias]);
        ranges.push({ ecosystem, name, project, range, file, line, span });
      }
    }
    for (const { file, packages } of await reader.findLocks(repository, projects)) {
      for (const { name, version, line, versionLine = line } of packages) {
        if (version === null || !isWanted(ecosystem, name)) continue;
        const span = await locate({ file, line: versionLine }, version, [name]);
        versions.push({ ecosystem, name, version, file, line, span });
      }
    }
  }
  return { ranges, versions, warnings: warnings() };
}
