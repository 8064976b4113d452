// The files that the rest of the code leans on. What tests import says nothing of that.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy, sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { code } from '../markdown';
import { symbolsOf } from '../symbols/open';
import { lines, list, near, type Line, type Subject } from './line';
import { signaturesIn, userFinder } from './signatures';
import { testFinder } from './test-files';

type FileRow = BuiltInFacts['code_map']['files'][number];
type Central = FileRow & { readonly importers: number };

const MOST_FILES = 200;
const MOST_FILES_OPENED = 40;
const MOST_FILES_SEARCHED = 1500;
const FIRST_COST = 14;

/** Then names are not searched for, and so only the central files need to be parsed. */
export function isTooLargeToSearch(knowledge: Knowledge): boolean {
  return factsOf(knowledge, 'code_map').files.length > MOST_FILES_SEARCHED;
}

function byImporters(subject: Subject, isTest: (file: string) => boolean): Central[] {
  const { files, imports } = factsOf(subject.knowledge, 'code_map');
  const sources = near(subject, files).filter(({ file, generated }) => !generated && !isTest(file));
  const main = files.filter(({ file, role }) => role === 'main' && !isTest(file));
  const counted = new Set([...sources, ...main].map(({ file }) => file));
  const importsOf = groupedBy(
    imports.filter(({ file, target }) => target !== null && target !== file && counted.has(file)),
    ({ target }) => target ?? '',
  );
  const countFor = (target: string): number =>
    new Set(importsOf.get(target)?.map(({ file }) => file)).size;
  const packages = groupedBy(
    sources.filter(({ language }) => language === 'go'),
    ({ file }) => posix.dirname(file),
  );
  const rows = sources.map((row) => {
    const folder = posix.dirname(row.file);
    // Go imports a folder, whose files use each other without an import.
    const importers =
      row.language === 'go'
        ? countFor(folder) + (packages.get(folder)?.length ?? 0)
        : countFor(row.file);
    return { ...row, importers };
  });
  return sortedBy(
    rows.filter(({ importers }) => importers > 0),
    ({ importers, exports }) => [-importers, -exports.length],
  );
}

function withSignatures(
  heading: string,
  central: readonly Central[],
  knowledge: Knowledge,
  isTest: (file: string) => boolean,
): Line[] {
  const symbols = symbolsOf(knowledge);
  const usersOf = isTooLargeToSearch(knowledge)
    ? (): undefined => undefined
    : userFinder(symbols, isTest);
  const described = central.slice(0, MOST_FILES_OPENED).flatMap(({ file, importers }) => {
    const { signatures, users = importers } = signaturesIn(file, symbols, usersOf);
    // A name is mentioned by its namesakes' users too, so it never counts for more than its file.
    return signatures.length > 0
      ? { file, signatures, weight: Math.sqrt(importers * Math.min(users, importers)) }
      : [];
  });
  // Of files for different platforms or build tags, and of the parts of one class, one will do.
  const twins = groupedBy(described, ({ file, signatures: [first] }) => {
    const text = first?.text ?? '';
    return /\bpartial \w+ \S+/.exec(text)?.[0] ?? `${posix.dirname(file)} ${text}`;
  });
  const distinct = Array.from(twins.values(), ([first]) => first);
  return sortedBy(distinct, ({ weight }) => [-weight]).flatMap(({ file, signatures }, rank) =>
    signatures.map(({ text, isMember }, index) => ({
      heading,
      text: `${index === 0 ? `- ${code(file)}\n` : ''}${isMember ? '    ' : '  '}- ${code(text)}`,
      // The first two go together, since a type's name alone says little.
      cost: FIRST_COST + 3 * rank + 5 * Math.max(index - 1, 0),
    })),
  );
}

/** For knowledge that has no symbols. */
function withExports(heading: string, first: number, central: readonly Central[]): Line[] {
  const texts = central.slice(0, MOST_FILES).flatMap(({ file, exports }) => {
    const names = [...new Set(exports.map(({ name }) => name))].filter(
      (name) => !/^_?T(?:_|$)/.test(name),
    );
    if (names.length === 0) return [];
    const isOneClass = /^[A-Z]/.test(names.join()) && names.join() === posix.parse(file).name;
    return isOneClass ? code(file) : `${code(file)}: ${list(names)}`;
  });
  return lines(heading, first, 2, texts);
}

/** The files whose signatures may be shown. */
export function filesToOpen(subject: Subject): string[] {
  const central = byImporters(subject, testFinder(subject.knowledge));
  return central.slice(0, MOST_FILES_OPENED).map(({ file }) => file);
}

export function centralFiles(subject: Subject): Line[] {
  const { knowledge, folder, isStable } = subject;
  if (isStable) return [];
  const isTest = testFinder(knowledge);
  const central = byImporters(subject, isTest);
  // A PHP application's few scripts are not its centre.
  const { primary } = factsOf(knowledge, 'language_detection').language_stack;
  const isAside =
    folder === '.' &&
    primary !== null &&
    !factsOf(knowledge, 'code_map').files.some(({ language }) => language === primary);
  const heading = `Central files${isAside ? ` outside ${code(primary)}` : ''}, by imports, with their`;
  if (!isAside && knowledge.outputs.symbols?.rawArtifacts.batches !== undefined)
    return withSignatures(`${heading} main signatures`, central, knowledge, isTest);
  return withExports(`${heading} exports`, isAside ? 60 : FIRST_COST, central);
}
