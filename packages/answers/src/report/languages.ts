import { sortedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { markup, type Markup } from './markup';
import { counted, numeral, type Chapter } from './widgets';

type Language = BuiltInFacts['language_detection']['languages'][number];

/** The style sheet has this many colours, and a grey for the rest. */
export const COLORS = 7;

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
  const percentOf = (rows: readonly Language[]): number =>
    (100 * totalOf(rows, 'bytes')) / (totalOf(slices, 'bytes') || 1);
  const bars = slices.map((slice, index) => {
    const [x, width] = [slices.slice(0, index), [slice]].map((rows) => percentOf(rows).toFixed(2));
    return markup`<rect class="c${index}" x="${x}%" width="${width}%" height="100%"/>`;
  });
  const legend = slices.map((slice, index) => {
    const percent = percentOf([slice]);
    return markup`<li><i class="dot c${index}"></i><b>${slice.name}</b> ${
      percent < 0.05 ? '<0.1' : percent.toFixed(1)
    }%<small>${counted(slice.files, 'file')} · ${counted(slice.lines, 'line')}</small></li>`;
  });
  return markup`<div class="card padded"><svg class="bar" aria-hidden="true">${bars}</svg>
<ul class="languages">${legend}</ul></div>`;
}

export function languagesChapter({ languages }: BuiltInFacts['language_detection']): Chapter {
  return {
    title: 'Languages',
    summary:
      languages.length === 0 ? 'None found' : `${numeral(languages.length)}, by share of bytes`,
    body: languages.length > 0 && chart(slicesOf(languages)),
  };
}
