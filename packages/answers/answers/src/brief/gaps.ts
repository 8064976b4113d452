import { gapsFor, isWithin, sentencesOf, type Gap } from '@codegenie/answer-kit';
import { code } from '../markdown';
import type { Line, Subject } from './line';

/** A brief names no packages, so a missing lock does not bear on it. */
export function gapsOfBrief({ knowledge, folder, isStable }: Subject): Gap[] {
  const topics = ['projects', 'runtimes', 'tests', 'ci', 'images', 'owners'] as const;
  // Symbols only choose what is shown, so a few lines that could not be parsed hide nothing.
  const outputs = Object.entries(knowledge.outputs).map(
    ([name, output]) =>
      [
        name,
        output && name.startsWith('symbol')
          ? { ...output, warnings: output.warnings.filter((one) => one.code !== 'PARTLY_PARSED') }
          : output,
      ] as const,
  );
  const gaps = gapsFor(
    { ...knowledge, outputs: Object.fromEntries(outputs) },
    {
      // A written block has no central files.
      topics: isStable ? topics : [...topics, 'imports'],
      within: folder,
    },
  );
  const hasFileLike = ({ file }: Gap): boolean =>
    knowledge.files.some(
      (one) => isWithin(folder, one) && one.endsWith(file.slice(file.lastIndexOf('.'))),
    );
  return gaps.filter((gap) => gap.kind !== 'unread_language' || hasFileLike(gap));
}

/** The first is kept with the commands, so that a short brief does not look complete. */
export function gapLines(gaps: readonly Gap[], isStable: boolean): Line[] {
  const shown = isStable ? gaps.map((gap) => ({ ...gap, line: undefined, files: 1 })) : gaps;
  return sentencesOf(shown, code).map((sentence, index) => ({
    heading: 'Gaps',
    text: `- ${sentence}`,
    cost: 3 + 3 * index,
  }));
}
