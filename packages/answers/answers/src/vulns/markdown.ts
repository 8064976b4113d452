// For a pull request's comment or a job's summary. All that is not our own text is in a code span.
import { cite, sentencesOf } from '@codegenie/answer-kit';
import { code, withinLength } from '../markdown';
import type { VulnsAnswer } from './answer';
import { DOUBTS } from './describe';
import { footnotesOf, headlineOf, replyOf } from './summary';
import { actionOf, gravityOf, idsOf, nearestIn, placeOf, upgradesFor } from './upgrades';
import type { Upgrade } from './upgrades';

/** A comment holds 65,536 characters. */
const ROOM = { findings: 40_000, possible: 10_000, notes: 10_000 };

function cell(text: string): string {
  return code(text, true);
}

function tableOf(
  upgrades: readonly Upgrade[],
  last: readonly [title: string, (upgrade: Upgrade) => string],
  room: number,
): string[] {
  const [title, lastOf] = last;
  const lines = upgrades.map((upgrade) => {
    const [worst] = upgrade;
    const summary = worst.summary === null ? '' : cell(worst.summary);
    const cells = [gravityOf(worst), actionOf(upgrade, cell), idsOf(upgrade, cell), summary];
    return `| ${[...cells, lastOf(upgrade)].join(' | ')} |`;
  });
  const head = `| Severity | Upgrade | Advisories | The worst | ${title} |\n${'| --- '.repeat(5)}|`;
  return lines.length > 0 ? [`${head}\n${withinLength(lines, room)}`] : [];
}

export function vulnsMarkdown(answer: VulnsAnswer, id: string | undefined): string {
  const possible = tableOf(
    upgradesFor(answer.possible),
    ['Why', ([first]): string => `${DOUBTS[first.match]}, ${cell(cite(first))}`],
    ROOM.possible,
  );
  const notes = [
    ...sentencesOf(answer.gaps, code),
    ...footnotesOf(answer),
    ...answer.warnings.map((warning) => `Warning: ${code(warning)}`),
  ].map((note) => `- ${note}`);
  const parts = [
    '### Vulnerabilities',
    `${id === undefined ? headlineOf(answer) : replyOf(answer, code(id))}.`,
    ...tableOf(
      upgradesFor(answer.findings),
      ['Reach', (upgrade): string => placeOf(nearestIn(upgrade), cell)],
      ROOM.findings,
    ),
    ...(possible.length > 0 ? ['#### Possible', ...possible] : []),
    ...(notes.length > 0 ? [withinLength(notes, ROOM.notes)] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
