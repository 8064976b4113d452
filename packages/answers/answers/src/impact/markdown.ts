// For a pull request's comment or a job's summary. All that is not our own text is in a code span.
import { sentencesOf, type WithGaps } from '@codegenie/answer-kit';
import { code, withinLength } from '../markdown';
import { describeCommands, notesOn } from './describe';
import type { ImpactAnswer } from './impact';

const ROOM = 6000;

export function impactMarkdown(answer: WithGaps<ImpactAnswer>): string {
  const { changed, ranked = [], commands = [] } = answer;
  const rows = ranked.map(({ file, reason }) => `| ${code(file, true)} | ${code(reason, true)} |`);
  const none = changed.length === 0 ? 'Nothing has changed.' : 'None was found.';
  const notes = [
    ...describeCommands(commands).flatMap((one) =>
      one.rows.map(([line = '']) => `Run ${code(line)}`),
    ),
    ...notesOn(answer).map((note) => code(note)),
    ...sentencesOf(answer.gaps, code),
  ].map((note) => `- ${note}`);
  const parts = [
    '### The likeliest tests',
    rows.length > 0 ? `| Test | Why |\n| --- | --- |\n${withinLength(rows, ROOM)}` : none,
    ...(notes.length > 0 ? [withinLength(notes, ROOM)] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
