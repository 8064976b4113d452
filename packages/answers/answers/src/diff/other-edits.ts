// Facts hold only a part of a manifest or a workflow. An edit to the rest, such as a permission or a
// registry, changes no fact, but `diff` must not let it pass for no change.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { MANIFEST_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import { roleIn } from '../role';
import type { Change } from './change';
import { hunksBetween, wordsIn, type Hunk, type Line } from './hunks';

export type OtherEdit = {
  readonly file: string;
  /** Of the first such edit, on the newer side. Null if the file is gone. */
  readonly line: number | null;
  /** The names of the settings that were edited, as far as they have any. */
  readonly settings: readonly string[];
};

/** Null for a file that is not on this side, and undefined for one that is too large to compare. */
export type TextOf = (file: string) => string | null | undefined;

/** They decide which packages are installed and from where, or which runtime or image is used. */
const SETTINGS = [
  '**/{.npmrc,.yarnrc,.yarnrc.yml,.pnpmfile.cjs,bunfig.toml}',
  '**/{patches,.yarn/patches}/*.patch',
  '**/{pip.conf,uv.toml,poetry.toml,tox.ini,runtime.txt,*constraints*.txt}',
  '**/{nuget,NuGet}.{config,Config}',
  '**/.cargo/config{,.toml}',
  '**/.mvn/{settings,extensions}.xml',
  '**/.bundle/config',
  '**/.env',
];

const VERSION = /(?<!\d)\d+(?:\.\d+)+/;

const isManifest = compileGlobs(MANIFEST_FILES);
const isSetting = compileGlobs(SETTINGS);

function citedBy(side: Knowledge): string[] {
  const { runtimes, tools = [] } = factsOf(side, 'build_system');
  const { dockerfiles, services } = factsOf(side, 'containers');
  const { resources, charts, kustomizations, terraform } = factsOf(side, 'deployment');
  const { pipelines } = factsOf(side, 'ci');
  const { rules } = factsOf(side, 'ownership');
  const deployed = [dockerfiles, services, resources, charts, kustomizations, terraform];
  return [runtimes, tools, pipelines, rules, ...deployed].flat().map(({ file }) => file);
}

/** The files to compare. A lock is not among them, because facts hold all that it says. */
export function filesToCompare(sides: readonly Knowledge[], all: boolean): string[] {
  return sortedOnce(
    sides.flatMap((side) => {
      const locks = new Set(factsOf(side, 'dependencies').lockfiles.map(({ file }) => file));
      const named = side.files.filter((file) => isManifest(file) || isSetting(file));
      return [...named, ...citedBy(side)].filter(
        (file) => !locks.has(file) && (all || roleIn(side, file) === 'main'),
      );
    }),
  );
}

function onOneSide(was: readonly string[], is: readonly string[]): string[] {
  const before = new Set(was);
  const after = new Set(is);
  return [...before, ...after].filter((word) => before.has(word) !== after.has(word));
}

/** The words that an edit would have to touch to be this change. */
function wordsOf({ topic, change, name, before, after }: Change): string[] {
  if (topic === 'ci_job' && change !== 'changed') return wordsIn(name);
  // The `actions` of `actions/checkout` is also a permission.
  const inValues = (values: readonly string[]): string[] =>
    values.flatMap((value) => wordsIn(value.replace(/^[\w.-]+\//, '')));
  const edited = onOneSide(inValues(before), inValues(after));
  return topic === 'ci_job' ? edited : [...wordsIn(name), ...edited];
}

function editedWordsOf({ removed, added }: Hunk): string[] {
  const wordsOfLines = (lines: readonly Line[]): string[] => lines.flatMap(({ words }) => words);
  return onOneSide(wordsOfLines(removed), wordsOfLines(added));
}

/** Whether a listed change tells of an edit, by sharing a word with it. */
function explainer(changes: readonly Change[]): (file: string, hunk: Hunk) => boolean {
  const byFile = groupedBy(changes, ({ file }) => file);
  const inFile = new Map(
    Array.from(byFile, ([file, some]) => [file, new Set(some.flatMap(wordsOf))]),
  );
  // A version may be set in one file and cited in another, and a package is cited in its lock.
  const outsideCi = changes.filter(({ topic }) => topic !== 'ci_job');
  const versions = new Set(outsideCi.flatMap(wordsOf).flatMap((word) => VERSION.exec(word) ?? []));
  const direct = changes.filter(({ topic, transitive }) => topic === 'package' && !transitive);
  const names = new Set(direct.flatMap(({ name }) => wordsIn(name).slice(-1)));
  const namesPackage = ({ words }: Line): boolean => words.some((word) => names.has(word));
  return (file, hunk) =>
    editedWordsOf(hunk).some(
      (word) => inFile.get(file)?.has(word) || versions.has(VERSION.exec(word)?.[0] ?? ''),
    ) ||
    (isManifest(file) && [...hunk.removed, ...hunk.added].some(namesPackage));
}

export function otherEdits(
  files: readonly string[],
  textBefore: TextOf,
  textAfter: TextOf,
  changes: readonly Change[],
): OtherEdit[] {
  const isExplained = explainer(changes);
  const cited = new Set(changes.map(({ file }) => file));
  return files.flatMap((file): OtherEdit | [] => {
    const before = textBefore(file);
    const after = textAfter(file);
    if (before === undefined || after === undefined) return [];
    if ((before === null || after === null) && cited.has(file)) return [];
    const hunks = hunksBetween(file, before ?? '', after ?? '').filter(
      (hunk) => !isExplained(file, hunk),
    );
    if (!hunks[0]) return [];
    const keys = hunks.flatMap(({ removed, added }) =>
      [...added, ...removed].map(({ key }) => key),
    );
    const settings = [...new Set(keys)].filter((key) => key !== undefined);
    return { file, line: after === null ? null : hunks[0].line, settings };
  });
}
