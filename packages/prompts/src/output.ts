import { CodegenieError, err, messageOf, ok, type Result } from '@codegenie/errors';
import { parseJson, toPlain } from '@codegenie/parsers';
import Ajv, { type ErrorObject } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2020 from 'ajv/dist/2020.js';
import { jsonMap, type JsonMap } from './settings';

const MOST_DIAGNOSTICS = 20;
const FENCED = /^```(?:json)?[ \t]*\r?\n([^]*)\n```$/i;

export interface Diagnostic {
  /** A JSON Pointer into the output. */
  readonly path: string;
  readonly message: string;
}

export interface OutputSchema {
  readonly json: JsonMap;
  check(value: unknown): Diagnostic[];
}

function toDiagnostic({ instancePath, message = 'is invalid', params }: ErrorObject): Diagnostic {
  const detail: unknown = params.allowedValues ?? params.additionalProperty ?? params.allowedValue;
  return {
    path: instancePath,
    message: detail === undefined ? message : `${message}: ${JSON.stringify(detail)}`,
  };
}

/** Draft 2020-12, or 7 if it says so. Each gets a validator of its own, so that no `$id` is shared. */
export function compileSchema(text: string, label: string): OutputSchema {
  const bad = (problem: string): CodegenieError =>
    new CodegenieError(
      'CONFIG_BAD_VALUE',
      `${label}${problem}`,
      'it must be one JSON Schema, with no $ref to another file',
    );
  const parsed = parseJson(text);
  if (!parsed.ok) throw bad(`:${parsed.problem.line ?? 1} ${parsed.problem.message}`);
  const json = jsonMap.safeParse(toPlain(parsed.value)).data;
  if (!json || json.$async) throw bad(' is not a plain JSON Schema');
  const options = { allErrors: true, strict: false, logger: false as const };
  const ajv =
    typeof json.$schema === 'string' && json.$schema.includes('draft-07')
      ? new Ajv(options)
      : new Ajv2020(options);
  try {
    const validate = addFormats(ajv).compile(structuredClone(json));
    return {
      json,
      check: (value) =>
        validate(value) ? [] : (validate.errors ?? []).slice(0, MOST_DIAGNOSTICS).map(toDiagnostic),
    };
  } catch (error) {
    throw bad(`: ${messageOf(error)}`);
  }
}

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
