// For tools that cannot read a build without running it. The engine edits the version where it is
// written, which may be a property or a catalog that other packages share.
import { CodegenieError } from '@codegenie/errors';
import type { EcosystemName, Span } from '@codegenie/lockfiles';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compareVersions, satisfies } from '@codegenie/versions';
import type { Files } from '../files';
import type { Manager, Move, Rules } from '../recipe';
import { keyOf, snapshotOf, type Locked } from '../snapshot';
import { editedAsText } from './notes';
import { openSharers, sharersIn, spansOf } from './sharers';

/** Something in a build that can overrule a declared version. */
export interface Rival {
  readonly what: string;
  readonly version: string;
}

export interface TextRecipe extends Pick<Manager, 'versionsOf'>, Pick<Rules, 'isPrerelease'> {
  readonly ecosystem: EcosystemName;
  readonly tool: string;
  /** Files that the tool writes, and that an edit can leave behind. */
  readonly locks: readonly string[];
  /** The command that writes one of those again. */
  relockCommand(lock: string, names: readonly string[]): string;
  /** What takes its version from `span` without being a dependency, such as a plugin. */
  usersOf?(span: Span, files: Files): readonly string[];
  /** What can still select a version of a package, whose own was at `span` before the edit. */
  rivalsOf?(name: string, span: Span, before: Files, after: Files): readonly Rival[];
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

/** The rows of `files` that `other` lacks. */
async function onlyIn(files: Files, other: Files, ecosystem: EcosystemName): Promise<Locked[]> {
  const known = new Set((await snapshotOf(other)).packages.map(keyOf));
  return (await snapshotOf(files)).packages.filter(
    (row) => row.ecosystem === ecosystem && !known.has(keyOf(row)),
  );
}

export function openText(file: string, first: Files, recipe: TextRecipe): Manager {
  const { ecosystem, tool, locks } = recipe;
  const sharers = openSharers(recipe);

  async function checkPublished({ name, from, to }: Move): Promise<void> {
    // An earlier round can have moved it on, but not to another place in the files.
    const rows = (await snapshotOf(first)).packages.filter(
      (row) => row.file === file && row.name === name,
    );
    const exact = rows.filter(({ version }) => version === from);
    for (const row of exact.length > 0 ? exact : rows) {
      const lacking = await sharers.lacking(await sharers.of(row, first), to);
      if (lacking !== undefined)
        throw new CodegenieError(
          'CHECK_FAILED',
          `${lacking} shares that version, and has no ${to}`,
          'give each package its own version',
        );
    }
  }

  /** What the edit of one row cannot vouch for. */
  async function doubtsOn(row: Locked, to: string, after: Files): Promise<string[]> {
    const unchecked = await sharers.unchecked(await sharers.of(row, first));
    const rivals = (await spansOf(row, first))
      .flatMap((span) => recipe.rivalsOf?.(row.name, span, first, after) ?? [])
      .filter(({ version }) => version !== to);
    return [
      ...unchecked.map(
        (name) =>
          `${name} shares the version of ${row.name}, and no registry lists it. Check that it has ${to}.`,
      ),
      ...rivals.map(
        ({ what, version }) =>
          `${what} still selects ${version}. Where it applies, ${row.name} may not be at ${to}.`,
      ),
    ];
  }

  return {
    rules: rulesFor(recipe),
    versionsOf: (name) => recipe.versionsOf(name),
    suitsSharers: async (row, version) =>
      (await sharers.lacking(await sharers.of(row, first), version)) === undefined,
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
      for (const move of moves) await checkPublished(move);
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
      const added = await onlyIn(after, before, ecosystem);
      const doubts: string[] = [];
      for (const row of gone.filter((one) => one.file === file)) {
        const next = added.find((one) => one.file === row.file && one.name === row.name);
        if (next) doubts.push(...(await doubtsOn(row, next.version, after)));
      }
      return [editedAsText(`${tool} files`, tool), ...stale, ...doubts];
    },
  };
}
