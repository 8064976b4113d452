import { markup, type Markup } from './markup';

/** The style sheet has this many colours, and a grey for the rest. */
export const COLORS = 7;

export interface Share {
  readonly name: string;
  readonly size: number;
  readonly note: string;
}

/** One bar and its legend, for at most `COLORS` shares and one more for the rest. */
export function shareChart(shares: readonly Share[]): Markup {
  const sizeOf = (some: readonly Share[]): number => some.reduce((sum, { size }) => sum + size, 0);
  const percentOf = (some: readonly Share[]): number =>
    (100 * sizeOf(some)) / (sizeOf(shares) || 1);
  const bars = shares.map((share, index) => {
    const [x, width] = [shares.slice(0, index), [share]].map((some) => percentOf(some).toFixed(2));
    return markup`<rect class="c${index}" x="${x}%" width="${width}%" height="100%"/>`;
  });
  const legend = shares.map((share, index) => {
    const percent = percentOf([share]);
    return markup`<li><i class="dot c${index}"></i><b>${share.name}</b> ${
      percent < 0.05 ? '<0.1' : percent.toFixed(1)
    }%<small>${share.note}</small></li>`;
  });
  return markup`<div class="card padded"><svg class="bar" aria-hidden="true">${bars}</svg>
<ul class="languages">${legend}</ul></div>`;
}
