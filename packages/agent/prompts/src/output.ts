import { err, ok, type Result } from '@codegenie/errors';
import { parseJson } from '@codegenie/parsers';
import type { Diagnostic, OutputSchema } from './schema';

const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n```$/i;
const END_OF_REASONING = '</think>';

/** Our parser bounds the depth and gives a line, but the last word is that of the strict one. */
function jsonIn(content: string): Result<unknown, string> {
  const parsed = parseJson(content);
  if (!parsed.ok)
    return err(`is not JSON: ${parsed.problem.message} (line ${parsed.problem.line ?? 1})`);
  try {
    return ok(JSON.parse(content));
  } catch {
    return err('is not JSON');
  }
}

function unfenced(text: string): string {
  return FENCED.exec(text.trim())?.[1]?.trim() ?? text.trim();
}

/**
 * Takes off a code fence, and the reasoning before it. Only the closing tag is looked for, as some
 * chat templates write the opening one. It may also be quoted, in the reasoning or in the JSON.
 */
function answerIn(text: string): string {
  const afterReasoning = [text.indexOf(END_OF_REASONING), text.lastIndexOf(END_OF_REASONING)]
    .filter((at) => at >= 0)
    .map((at) => unfenced(text.slice(at + END_OF_REASONING.length)))
    .filter(Boolean);
  const whole = unfenced(text);
  if (afterReasoning[0] === undefined) return whole;
  return [whole, ...afterReasoning].find((one) => jsonIn(one).ok) ?? afterReasoning[0];
}

export function judgeOutput(
  text: string,
  format: 'text' | 'json',
  schema: OutputSchema | undefined,
): { content: string; diagnostics: Diagnostic[] } {
  if (text.trim() === '')
    return { content: text, diagnostics: [{ path: '', message: 'is empty' }] };
  if (format === 'text') return { content: text, diagnostics: [] };
  const content = answerIn(text);
  const value = jsonIn(content);
  return {
    content,
    diagnostics: value.ok
      ? (schema?.check(value.value) ?? [])
      : [{ path: '', message: value.problem }],
  };
}

export function repairRequest(
  diagnostics: readonly Diagnostic[],
  schema: OutputSchema | undefined,
): string {
  const problems = diagnostics
    .map(({ path, message }) => `- ${path || 'The answer'} ${message}\n`)
    .join('');
  const reminder = schema
    ? `It has to match this JSON Schema:\n${JSON.stringify(schema.json)}\n`
    : '';
  return `That answer is not valid:\n${problems}${reminder}Reply with the whole corrected answer and nothing else.`;
}
