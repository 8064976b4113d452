// Packages whose version is written in one place move together, so each needs the new release.
import { CodegenieError } from '@codegenie/errors';
import type { EcosystemName, Span } from '@codegenie/lockfiles';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compareVersions } from '@codegenie/versions';
import { rangeSpansIn, spanOf } from '../edit/ranges';
import type { Files } from '../files';
import type { Needs } from '../recipe';
import { remembered } from '../remembered';
import type { Locked } from '../snapshot';
import type { TextRecipe } from './manager';

type Declared = Pick<Locked, 'name' | 'declared_by'>;

export interface Sharers {
  /** The others that take their version from where this package does. */
  of(row: Declared, files: Files): Promise<string[]>;
  /** The first of these that is known not to have the version. */
  lacking(names: readonly string[], version: string): Promise<string | undefined>;
  /** Those of them whose versions no registry lists. */
  unchecked(names: readonly string[]): Promise<string[]>;
}

export async function spansOf({ name, declared_by }: Declared, files: Files): Promise<Span[]> {
  const spans = await Promise.all(
    declared_by.map((declaration) => spanOf(files, { name, declaration })),
  );
  return spans.filter((span) => span !== undefined);
}

export function openSharers(recipe: TextRecipe): Sharers {
  const scheme = ecosystemOf(recipe.ecosystem).versions;
  const known = new Map<string, Promise<readonly string[] | undefined>>();

  function versionsOf(name: string): Promise<readonly string[] | undefined> {
    return remembered(known, name, () =>
      recipe.versionsOf(name).catch((error: unknown) => {
        if (error instanceof CodegenieError && error.code === 'REGISTRY_UNAVAILABLE')
          return undefined;
        throw error;
      }),
    );
  }

  return {
    async of(row, files): Promise<string[]> {
      const all = await rangeSpansIn(files);
      const names = (await spansOf(row, files)).flatMap((own) => [
        ...all
          .filter(({ span }) => span?.file === own.file && span.start === own.start)
          .map(({ name }) => name),
        ...(recipe.usersOf?.(own, files) ?? []),
      ]);
      return [...new Set(names)].filter((name) => name !== row.name);
    },
    async lacking(names, version): Promise<string | undefined> {
      for (const name of names) {
        const versions = await versionsOf(name);
        if (versions?.every((one) => compareVersions(scheme, one, version) !== 0)) return name;
      }
      return undefined;
    },
    async unchecked(names): Promise<string[]> {
      const lists = await Promise.all(names.map(versionsOf));
      return names.filter((_, at) => lists[at] === undefined);
    },
  };
}

/** For each declared package, those that move with it. */
export async function sharersIn(files: Files, ecosystem: EcosystemName): Promise<Needs> {
  const ranges = (await rangeSpansIn(files)).filter((one) => one.ecosystem === ecosystem);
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
