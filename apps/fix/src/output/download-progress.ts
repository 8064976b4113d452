// A line for each feed as it is done, and on a terminal a bar for the one in hand.
import { counted, inert, sized, type Host } from '@codegenie/command-line';
import type { FeedReport, Progress } from '@codegenie/feeds';

const BAR_WIDTH = 24;
const NAME_WIDTH = 16;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1B[K';

export interface ProgressDisplay {
  readonly show: (progress: Progress) => void;
  readonly clear: () => void;
}

function lineFor({ name, outcome, bytes, records }: FeedReport): string {
  const said = {
    downloaded: `downloaded ${sized(bytes)}`,
    patched: `downloaded ${counted(records, 'changed record')}, ${sized(bytes)}`,
    unchanged: 'unchanged',
    missing: 'not found (404)',
  };
  return name.padEnd(NAME_WIDTH) + said[outcome];
}

function barFor({ feed, unit, done, total }: Extract<Progress, { step: 'download' }>): string {
  const name = feed.padEnd(NAME_WIDTH);
  if (total === undefined) return name + (done === 0 ? 'checking' : sized(done));
  const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * done) / total));
  const amount =
    unit === 'bytes' ? `${sized(done)} of ${sized(total)}` : `${done} of ${total} records`;
  return `${name}${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${amount}`;
}

export function showProgress({ stderr, env }: Host): ProgressDisplay {
  const isTerminal = stderr.isTTY === true && env.TERM !== 'dumb';
  let nextDraw = 0;
  function draw(text: string, isFirst: boolean): void {
    if (!isTerminal || (!isFirst && Date.now() < nextDraw)) return;
    nextDraw = isFirst ? 0 : Date.now() + REDRAW_MS;
    // A line that wraps could not be drawn over.
    stderr.write(CLEAR_LINE + text.slice(0, (stderr.columns || 80) - 1));
  }
  const print = (line: string): void =>
    void stderr.write(`${isTerminal ? CLEAR_LINE : ''}${inert(line)}\n`);
  return {
    show(progress): void {
      if (progress.step === 'wait') print(`waiting for ${progress.holder}`);
      else if (progress.step === 'downloaded') print(lineFor(progress.report));
      else if (progress.step === 'download') draw(barFor(progress), progress.done === 0);
      else draw(`importing: ${counted(progress.records, 'record')}`, progress.records === 0);
    },
    clear: () => draw('', true),
  };
}
