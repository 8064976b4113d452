import { CodegenieError, messageOf } from '@codegenie/errors';
import { parseJson, toPlain } from '@codegenie/parsers';
import Ajv, { type ErrorObject, type Options } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2019 from 'ajv/dist/2019.js';
import Ajv2020 from 'ajv/dist/2020.js';
import { jsonMap, type JsonMap } from './settings';

const MOST_DIAGNOSTICS = 20;
const DRAFT = /^https?:\/\/json-schema\.org\/draft[-/]([\d-]+)\/schema#?$/;
/** Draft 7 only added to draft 6. */
const VALIDATORS = new Map<string | undefined, new (options: Options) => Ajv>([
  ['2020-12', Ajv2020],
  ['2019-09', Ajv2019],
  ['07', Ajv],
  ['06', Ajv],
]);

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

/** Draft 2020-12 unless it names another. Each gets a validator of its own, so that no `$id` is shared. */
export function compileSchema(text: string, label: string): OutputSchema {
  const bad = (
    problem: string,
    hint: string = 'correct it; it must be one JSON Schema, with no $ref to another file',
  ): CodegenieError => new CodegenieError('CONFIG_BAD_VALUE', `${label}${problem}`, hint);
  const parsed = parseJson(text);
  if (!parsed.ok)
    throw bad(
      `:${parsed.problem.line ?? 1} ${parsed.problem.message}`,
      'write it as JSON, with no comments or trailing commas',
    );
  const json = jsonMap.safeParse(toPlain(parsed.value)).data;
  if (!json || json.$async) throw bad(' is not a plain JSON Schema');
  // Left out of what is compiled, since ajv knows each draft by only one spelling.
  const { $schema: named, ...rest } = structuredClone(json);
  const Validator =
    named === undefined
      ? Ajv2020
      : typeof named === 'string' && VALIDATORS.get(DRAFT.exec(named)?.[1]);
  if (!Validator)
    throw bad(
      ' has a "$schema" that is not supported',
      'use draft 2020-12, 2019-09, 7 or 6, or leave "$schema" out for 2020-12',
    );
  try {
    const ajv = new Validator({ allErrors: true, strict: false, logger: false });
    const validate = addFormats(ajv).compile(rest);
    return {
      json,
      check: (value) =>
        validate(value) ? [] : (validate.errors ?? []).slice(0, MOST_DIAGNOSTICS).map(toDiagnostic),
    };
  } catch (error) {
    throw bad(`: ${messageOf(error)}`);
  }
}
