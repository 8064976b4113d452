// For tools that cannot read a build without running it. The engine edits the version where it is
// written, which may be a property or a catalog that other packages share.
import { CodegenieError } from '@codegenie/errors';
import { findSpans, type EcosystemName } from '@codegenie/lockfiles';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compareVersions, satisfies } from '@codegenie/versions';
import type { Files } from '../files';
import type { Manager, Move, Needs, Rules } from '../recipe';
import { keyOf, snapshotOf, sourceOf, type Locked } from '../snapshot';
import { editedAsText } from './notes';

export interface TextRecipe extends Pick<Manager, 'versionsOf'>, Pick<Rules, 'isPrerelease'> {
  readonly ecosystem: EcosystemName;
  readonly tool: string;
  /** Files that the tool writes, and that an edit can leave behind. */
  readonly locks: readonly string[];
  /** The command that writes one of those again. */
  relockCommand(lock: string, names: readonly string[]): string;
}

/** A version, or the lower bound of a range. */
const FLOOR = /^(\s*\[?\s*)(\d[\w.+-]*)/;

/** These tools take the version that is named, or the lowest of a range, and never a later one. */
function rulesFor({ ecosystem, isPrerelease }: TextRecipe): Partial<Rules> {
  const scheme = ecosystemOf(ecosystem).versions;
  return {
    isPrerelease,
    allows: (range, version) =>
      compareVersions(scheme, FLOOR.exec(range)?.[2] ?? '', version) === 0,
    raise(range, version): string | undefined {
      const raised = range.replace(FLOOR, (_, start: string) => start + version);
      const isSound = !range.includes(',') || satisfies(scheme, version, raised) === true;
      return raised !== range && isSound ? raised : undefined;
    },
  };
}

/** Packages whose version is written in one place move together. */
async function sharersIn(files: Files, ecosystem: EcosystemName): Promise<Needs> {
  const { ranges } = await findSpans(sourceOf(files), (one) => one === ecosystem);
  const bySpan = new Map<string, Set<string>>();
  for (const { name, span } of ranges) {
    const key = span && `${span.file}\0${span.start}`;
    if (key) bySpan.set(key, (bySpan.get(key) ?? new Set<string>()).add(name));
  }
  const needs = new Map<string, string[]>();
  for (const names of bySpan.values())
    for (const name of names) needs.set(name, [...(needs.get(name) ?? []), ...names]);
  return needs;
}

/** The rows of `files` that `other` lacks. */
async function onlyIn(files: Files, other: Files, ecosystem: EcosystemName): Promise<Locked[]> {
  const known = new Set((await snapshotOf(other)).packages.map(keyOf));
  return (await snapshotOf(files)).packages.filter(
    (row) => row.ecosystem === ecosystem && !known.has(keyOf(row)),
  );
}

export function openText(file: string, first: Files, recipe: TextRecipe): Manager {
  const { ecosystem, tool, locks } = recipe;
  const scheme = ecosystemOf(ecosystem).versions;

  async function checkPublished(files: Files, moves: readonly Move[]): Promise<void> {
    for (const { name, version } of await onlyIn(files, first, ecosystem)) {
      if (!moves.some(({ to }) => to === version) || moves.some((move) => move.name === name))
        continue;
      if (
        !(await recipe.versionsOf(name)).some((one) => compareVersions(scheme, one, version) === 0)
      )
        throw new CodegenieError(
          'CHECK_FAILED',
          `${name} shares that version, and has no ${version}`,
          'give each package its own version',
        );
    }
  }

  return {
    rules: rulesFor(recipe),
    versionsOf: (name) => recipe.versionsOf(name),
    requirementsOf: () => Promise.resolve([]),
    needsIn: (files) => sharersIn(files, ecosystem),
    async relock(files, moves): Promise<Files> {
      if (moves.length > 0 && files.list(...locks).includes(file))
        throw new CodegenieError(
          'SETUP_NEEDED',
          `only ${tool} can write ${file}, and it runs the build to do so`,
          `declare the planned version, and run "${recipe.relockCommand(
            file,
            moves.map(({ name }) => name),
          )}"`,
        );
      if (moves.length > 0) await checkPublished(files, moves);
      return files;
    },
    async notesOn(before, after): Promise<string[]> {
      const gone = await onlyIn(before, after, ecosystem);
      const stale = after.list(...locks).flatMap((lock) => {
        const text = after.text(lock).toLowerCase();
        const held = gone.filter(
          ({ name, version }) =>
            text.includes(name.replace(/.*:/, '').toLowerCase()) &&
            text.includes(version.toLowerCase()),
        );
        const names = [...new Set(held.map(({ name }) => name))];
        return names.length > 0
          ? `${lock} may still hold the old ${names.join(', ')}. Run "${recipe.relockCommand(lock, names)}".`
          : [];
      });
      return [editedAsText(`${tool} files`, tool), ...stale];
    },
  };
}
