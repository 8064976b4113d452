// People mark a pull request that must wait with a label, or with a word in its title.
import type { Case } from './cases';

const WORD = /[\p{L}\p{N}]+/gu;
const LETTER = '[\\p{L}\\p{N}]';
const GAP = '[^\\p{L}\\p{N}]*';

/** Whole words, whatever their case and whatever stands between them: `Do-Not-Merge`, but not `swipe`. */
function mentions(text: string, phrase: string): boolean {
  const words = phrase.match(WORD);
  if (!words) return text.includes(phrase);
  return new RegExp(`(?<!${LETTER})${words.join(GAP)}(?!${LETTER})`, 'iu').test(text);
}

/** Why it is on hold, if it is. */
export function holdOn({ pull, repo: { rules } }: Case): string | undefined {
  const label = pull.labels?.find((name) => rules.hold_labels.some((held) => mentions(name, held)));
  if (label !== undefined) return `it is held by the label "${label}"`;
  const word = rules.hold_title_words.find((held) => mentions(pull.title, held));
  return word && `it is held by "${word}" in its title`;
}
