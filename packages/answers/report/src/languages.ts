import { sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import type { Markup } from './markup';
import { COLORS, shareChart } from './share-chart';
import { counted, numeral, type Chapter } from './widgets';

type Language = BuiltInFacts['language_detection']['languages'][number];

export function totalOf(rows: readonly Language[], measure: 'files' | 'bytes' | 'lines'): number {
  return rows.reduce((sum, row) => sum + row[measure], 0);
}

function slicesOf(languages: readonly Language[]): Language[] {
  const sorted = sortedBy(languages, ({ bytes, name }) => [-bytes, name]);
  const rest = sorted.slice(COLORS);
  if (rest.length <= 1) return sorted;
  const others = {
    name: `${rest.length} others`,
    files: totalOf(rest, 'files'),
    bytes: totalOf(rest, 'bytes'),
    lines: totalOf(rest, 'lines'),
  };
  return [...sorted.slice(0, COLORS), others];
}

function chart(slices: readonly Language[]): Markup {
  return shareChart(
    slices.map(({ name, bytes, files, lines }) => ({
      name,
      size: bytes,
      note: `${counted(files, 'file')} · ${counted(lines, 'line')}`,
    })),
  );
}

export function languagesChapter({ languages }: BuiltInFacts['language_detection']): Chapter {
  return {
    title: 'Languages',
    summary:
      languages.length === 0 ? 'None found' : `${numeral(languages.length)}, by share of bytes`,
    body: languages.length > 0 && chart(slicesOf(languages)),
  };
}
