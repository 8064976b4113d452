import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import type { Project } from '@codegenie/explorer';
import { groupedBy, sortedBy } from '@codegenie/probes/facts';
import { languagesNamedBy } from '@codegenie/probes/languages';
import { posix } from 'node:path';

/** A Dockerfile or a script of two lines is not what a project is written in. */
export function isAside(language: string): boolean {
  return ['dockerfile', 'shell', 'batchfile', 'makefile'].includes(language);
}

/** `Dockerfile` and `Makefile` have no extension, and are called what their languages are. */
function candidatesFor(file: string): string[] {
  const name = posix.basename(file);
  return /^(?:docker|make)file$/i.test(name) ? [name.toLowerCase()] : languagesNamedBy(name);
}

/** By file name. Of the languages that share an extension, the repository's largest is taken. */
export function languagesOf(
  knowledge: Knowledge,
  files: readonly string[],
  role: string,
): Project['languages'] {
  const known = sortedBy(factsOf(knowledge, 'language_detection').languages, ({ bytes }) => [
    -bytes,
  ]);
  const names = files
    .filter((file) => (knowledge.roleOf?.(file) ?? role) === role)
    .flatMap((file) => {
      const candidates = candidatesFor(file);
      return known.find(({ name }) => candidates.includes(name))?.name ?? [];
    });
  const counts = Array.from(
    groupedBy(names, String),
    ([name, same]) => [name, same.length] as const,
  );
  return sortedBy(counts, ([name, count]) => [Number(isAside(name)), -count, name]);
}
