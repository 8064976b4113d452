import { at, entriesOf, textOf, type Node } from '@codegenie/parsers';
import type { Evidence } from '../model';

export type CatalogEntry = {
  readonly catalog: string;
  readonly name: string;
  readonly specifier: string;
  readonly line: number;
};

/** Gives the entry that a `catalog:` specifier stands for. */
export type Catalogs = (name: string, specifier: string) => (CatalogEntry & Evidence) | undefined;

/** pnpm, Yarn and Bun keep catalogs in different files, but in one shape. */
export function catalogsIn(node: Node | undefined): CatalogEntry[] {
  const catalogs = [['default', at(node, 'catalog')] as const, ...entriesOf(at(node, 'catalogs'))];
  return catalogs.flatMap(([catalog, entries]) =>
    entriesOf(entries).flatMap(([name, value]) => {
      const specifier = textOf(value);
      return specifier === undefined ? [] : { catalog, name, specifier, line: value.line };
    }),
  );
}

export function indexCatalogs(entries: readonly (CatalogEntry & Evidence)[]): Catalogs {
  const index = new Map(entries.map((entry) => [`${entry.catalog}\0${entry.name}`, entry]));
  return (name, specifier) =>
    specifier.startsWith('catalog:')
      ? index.get(`${specifier.slice('catalog:'.length).trim() || 'default'}\0${name}`)
      : undefined;
}
