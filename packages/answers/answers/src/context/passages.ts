// Code that is in no definition, such as a script's or a route's handler, is shown as a passage.
import type { Definition } from '@codegenie/symbols';
import type { Hit } from './query';

/** What `context` shows of a definition. A passage has the same. */
export type Shown = Pick<
  Definition,
  'qualified_name' | 'kind' | 'file' | 'line' | 'first_line' | 'last_line' | 'signature'
>;

const LINES_AROUND = 6;
const SPAN = 20;
const MOST_HITS = 200;
/** Imports, comments and licences have the words of a task, and none of its code. */
const NO_CODE =
  /^\s*(?:(?:import|from|use|using|package|require|export \{|export \*)\b|[#*]|\/[/*]|[\w.]+,?\s*$|\} from )|\brequire\(/;

export function passageAround(file: string, text: string, lines: readonly number[]): Shown {
  const [line = 1] = lines;
  return {
    qualified_name: '(top level)',
    kind: 'module',
    file,
    line,
    first_line: Math.max(1, Math.min(...lines) - LINES_AROUND),
    last_line: Math.min(text.trimEnd().split('\n').length, Math.max(...lines) + LINES_AROUND),
    signature: '',
  };
}

/** The run of these hits that has the rarest words. */
export function bestRunOf(
  hits: readonly Hit[],
  text: string,
  rarity: ReadonlyMap<string, number>,
): Hit[] {
  const texts = text.split('\n');
  const inCode = hits.filter(([, line]) => !NO_CODE.test(texts[line - 1]?.slice(0, 200) ?? ''));
  const runs = inCode
    .slice(0, MOST_HITS)
    .map(([, start]) => inCode.filter(([, line]) => start <= line && line < start + SPAN));
  const weightOf = (run: readonly Hit[]): number =>
    [...new Set(run.map(([word]) => word))].reduce((sum, word) => sum + (rarity.get(word) ?? 0), 0);
  return runs.reduce((best, run) => (weightOf(run) > weightOf(best) ? run : best), []);
}
