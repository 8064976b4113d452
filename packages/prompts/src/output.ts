import { err, ok, type Result } from '@codegenie/errors';
import { parseJson } from '@codegenie/parsers';
import type { Diagnostic, OutputSchema } from './schema';

const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n```$/i;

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

/** Models like to put JSON in a code fence, which is taken off. */
export function judgeOutput(
  text: string,
  format: 'text' | 'json',
  schema: OutputSchema | undefined,
): { content: string; diagnostics: Diagnostic[] } {
  if (text.trim() === '')
    return { content: text, diagnostics: [{ path: '', message: 'is empty' }] };
  if (format === 'text') return { content: text, diagnostics: [] };
  const content = FENCED.exec(text.trim())?.[1]?.trim() ?? text.trim();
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
