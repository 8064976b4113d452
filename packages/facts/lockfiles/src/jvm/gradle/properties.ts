import { ok } from '@codegenie/errors';
import { textFormat } from '../../format';
import { isWorthKeeping } from '../../placeholders';
import { MANIFESTS } from '../files';
import type { Variable } from './variables';

/** Keeps only the one-line values that could be part of a coordinate. */
export const gradleProperties = textFormat<Variable[]>(
  'gradle-properties',
  MANIFESTS['gradle-properties'],
  (source) =>
    ok(
      source.split('\n').flatMap((row, index, rows) => {
        const [, name, text] =
          /^([\w.-]+)(?:\s*[=:]\s*|\s+)([\w[(][\w.:+,()[\] -]*)$/.exec(row.trim()) ?? [];
        if (name === undefined || text === undefined || rows[index - 1]?.endsWith('\\')) return [];
        return isWorthKeeping(name, text) ? { name, text, line: index + 1 } : [];
      }),
    ),
);
