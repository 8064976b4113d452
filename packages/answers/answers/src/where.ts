import {
  cite,
  factsOf,
  notFound,
  section,
  type Knowledge,
  type Section,
} from '@codegenie/answer-kit';
import { LANGUAGES } from '@codegenie/code/languages';
import { nearest } from '@codegenie/errors';
import type { Role } from '@codegenie/probe-contract';
import { sortedBy } from '@codegenie/probes/facts';

export type WhereAnswer = {
  readonly symbol: string;
  readonly exports: readonly {
    readonly kind: string;
    readonly role: Role;
    readonly file: string;
    readonly line: number;
  }[];
};

/** Where a name is exported: definitions before re-exports, and central files before others. */
export function where(knowledge: Knowledge, symbol: string): WhereAnswer {
  const { files } = factsOf(knowledge, 'code_map');
  const found = sortedBy(files, ({ rank }) => [-rank]).flatMap(({ file, role, exports }) =>
    exports
      .filter(({ name }) => name === symbol)
      .map(({ kind, line }) => ({ kind, role, file, line })),
  );
  if (found.length === 0) {
    const names = new Set(files.flatMap(({ exports }) => exports.map(({ name }) => name)));
    throw notFound(
      'exported name',
      symbol,
      nearest(symbol, names),
      `exports are read from ${LANGUAGES.flatMap((language) => language.names).join(', ')}`,
    );
  }
  return {
    symbol,
    exports: sortedBy(found, ({ role, kind }) => [
      role === 'main' ? 0 : 1,
      /^re-?export/.test(kind) ? 1 : 0,
    ]),
  };
}

export function describeWhere({ exports }: WhereAnswer): Section[] {
  return section(
    '',
    exports.map((row) => [cite(row), row.kind, row.role === 'main' ? '' : row.role]),
  );
}
