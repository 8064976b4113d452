// The files that name another one and do not import it. Each kind of text is searched once, and only
// when the walk comes to a file that it could name.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { languageOf } from '@codegenie/code/link';
import { groupedBy } from '@codegenie/probes/facts';
import { dottedNamers, JVM, PYTHON } from './dotted-names';
import { isProse, isTestSupport } from './file-kinds';
import { mentionFinder, STYLESHEET, type Mentions } from './mentions';
import type { Known } from './reach';

/** In other languages, code is loaded by its module's name and not by its path. */
const NAMED_BY_PATH = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|php|rs)$/;

/** A compiler has far more, and none of those loads the compiler. */
const MOST_FIXTURES = 3000;

export interface Naming {
  /** The files that name this one. */
  of(file: string): string[];
  /** The files that name a folder above this one, each with that folder. */
  ofFolders(file: string): Iterable<[user: string, folder: string]>;
}

function lazily<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/** Files that can load others, though the code map does not read them. */
function unmappedIn({ files, roleOf }: Knowledge, { parsed, imported }: Known): string[] {
  const unmapped = files.filter((file) => !parsed.has(file));
  const fixtures = unmapped.filter((file) => roleOf?.(file) === 'fixture' && languageOf(file));
  return [
    ...unmapped.filter((file) =>
      imported.has(file)
        ? !/\.(?:json|svg|png|jpe?g|gif|webp|wasm)$/.test(file)
        : roleOf?.(file) === 'main' && (STYLESHEET.test(file) || file.endsWith('.mdx')),
    ),
    ...(fixtures.length > MOST_FIXTURES ? [] : fixtures),
  ];
}

export function namingIn(
  knowledge: Knowledge,
  known: Known,
  changed: ReadonlySet<string>,
  read: (file: string) => string,
): Naming {
  const { parsed, imported, tests, projectOf } = known;
  const mentionsIn = (sources: () => readonly string[]): (() => Mentions) =>
    lazily(() => mentionFinder(sources(), read, projectOf));
  const inCode = mentionsIn(() => [...parsed].filter((file) => NAMED_BY_PATH.test(file)));
  const inAny = mentionsIn(() => [...parsed]);
  const inUnmapped = mentionsIn(() => unmappedIn(knowledge, known));
  const byProject = lazily(() => {
    const groups = [...groupedBy([...parsed], projectOf)];
    return new Map(groups.map(([project, own]) => [project, mentionsIn(() => own)]));
  });
  /** For a file that is only on the way, its own project is searched and not every other. */
  const around = (file: string): Mentions | undefined =>
    changed.has(file) ? inAny() : byProject().get(projectOf(file))?.();
  const searched = (): string[] =>
    knowledge.files.filter((file) => !languageOf(file) || parsed.has(file) || imported.has(file));
  const dotted = [PYTHON, JVM].map((one) => ({
    named: one.named,
    namers: lazily(() => dottedNamers(one, searched(), factsOf(knowledge, 'code_map').files, read)),
  }));

  function byPath(file: string): string[] {
    const asData = parsed.has(file) ? [] : (around(file)?.ofData(file) ?? []);
    if (!NAMED_BY_PATH.test(file) || tests.has(file)) return asData;
    // The end of a path is too weak a clue for a file that is known to be imported, and is only on the way.
    const isLoose = changed.has(file) || (parsed.has(file) && !imported.has(file));
    return [...asData, ...inCode().ofPath(file), ...(isLoose ? inCode().ofCode(file) : [])];
  }

  function ofFolders(file: string): [string, string][] {
    const isExample =
      parsed.has(file) && !tests.has(file) && knowledge.roleOf?.(file) === 'example';
    const mayBeInput = changed.has(file)
      ? !parsed.has(file) || isExample
      : !parsed.has(file) && !imported.has(file) && languageOf(file) !== undefined;
    const namers = mayBeInput ? [...(around(file)?.ofFolders(file) ?? [])] : [];
    // Other code that names such a folder mostly does so to leave it out.
    const isForTests = isExample || isProse(file, parsed);
    return namers.filter(([user]) => !isForTests || tests.has(user) || isTestSupport(user));
  }

  return {
    of: (file) => [
      ...byPath(file),
      ...(/\.(?:java|kt|go|cs)$/.test(file) ? [] : inUnmapped().ofPath(file)),
      ...dotted.flatMap(({ named, namers }) =>
        named.test(file) ? [...(namers().get(file) ?? [])] : [],
      ),
    ],
    ofFolders,
  };
}
