import type { Result } from '@codegenie/errors';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { availableParallelism } from 'node:os';
import type { SourceLanguage, Thread } from './language';
import { outlineReader, type Outlined } from './outline-reader';

/** A thread pays for its start only where there are many files, and the first few were not remembered. */
const THREAD_FROM = { files: 500, parses: 16 };
/**
 * Bounds on what is on its way. They are wide, so that the thread still has work while this one is
 * busy with another probe.
 */
const MOST_AHEAD = { files: 2048, characters: 2 ** 23 };
/** A larger file would hold up those behind it, and be in memory twice. */
const MOST_CHARACTERS_SENT = 2 ** 18;

type Read = { readonly file: string; readonly parsed: Result<Outlined, Diagnostic> };

/** Each file's outline, in order. While another thread has a file, the next ones are read. */
export async function* readOutlines(
  language: SourceLanguage,
  files: ProbeFiles,
  paths: readonly string[],
): AsyncGenerator<Read> {
  const isWorthIt = paths.length >= THREAD_FROM.files && availableParallelism() > 1;
  const ahead: Promise<Read>[] = [];
  let thread: Promise<Thread> | undefined;
  let [parses, charactersAhead] = [0, 0];

  async function read(file: string, onSent: () => void): Promise<Read> {
    const reader = outlineReader(language, file, async (text, extension) => {
      parses += 1;
      if (isWorthIt && parses === THREAD_FROM.parses) thread = language.startThread?.();
      if (!thread || text.length > MOST_CHARACTERS_SENT) return language.outline(text, extension);
      charactersAhead += text.length;
      onSent();
      try {
        return await (await thread).outline(text, extension);
      } finally {
        charactersAhead -= text.length;
      }
    });
    await files.follow(file);
    return { file, parsed: await files.parse(file, reader) };
  }

  try {
    for (const file of paths) {
      await new Promise<unknown>((goOn, fail) => {
        const reading = read(file, () => goOn(undefined));
        ahead.push(reading);
        reading.then(goOn, fail);
      });
      while (ahead.length > MOST_AHEAD.files || charactersAhead > MOST_AHEAD.characters)
        yield* ahead.splice(0, 1);
    }
    await (await thread)?.share();
    yield* ahead;
  } finally {
    await (await thread)?.close();
  }
}
