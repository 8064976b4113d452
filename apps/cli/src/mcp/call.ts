// One call of a tool, from its checked arguments to a page of text.
import { NotKnownError, sentencesOf } from '@codegenie/answer-kit';
import type { Memory } from '@codegenie/answers/memory';
import { inert } from '@codegenie/command-line';
import { CodegenieError, messageOf } from '@codegenie/errors';
import { pageOf } from './page';
import type { Arguments, Tool } from './tools';

const LONGEST_ERROR = 2000;

type Reply = { content: { type: 'text'; text: string }[]; isError: boolean };

function explain(error: unknown): string {
  const problem =
    error instanceof CodegenieError ? `${error.message}; ${error.hint}` : messageOf(error);
  const gaps = error instanceof NotKnownError ? sentencesOf(error.gaps) : [];
  return [
    inert(problem.slice(0, LONGEST_ERROR)),
    ...(gaps.length > 0 ? [pageOf(gaps, 0)] : []),
  ].join('\n');
}

export async function call(
  memory: Memory<string[]>,
  tool: Tool,
  { offset = 0, ...values }: Arguments,
  signal: AbortSignal,
): Promise<Reply> {
  try {
    // Without the offset, so that the pages of one answer are cut from the same lines.
    const question = JSON.stringify([tool.name, values]);
    const lines = await memory.answer(
      question,
      (repository) => tool.lines(repository, values),
      signal,
    );
    return { content: [{ type: 'text', text: pageOf(lines, offset) }], isError: false };
  } catch (error) {
    return { content: [{ type: 'text', text: explain(error) }], isError: true };
  }
}
