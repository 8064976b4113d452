// Makes an MCP tool from each answer's descriptor.
import { describeGaps } from '@codegenie/answer-kit';
import { ANSWERS, type Answer, type Input, type Inputs } from '@codegenie/answers/catalog';
import type { Repository } from '@codegenie/answers/repository';
import { inert, type Style } from '@codegenie/command-line';
import * as z from 'zod';
import { overviewOf } from '../answering/overview';
import { linesOf } from './page';

const MOST_PATHS = 1000;
const OVERVIEW_COLUMNS = 300;
const PLAIN: Style = { bold: String, dim: String, green: String, yellow: String, red: String };
/** The order of a task, from getting to know a repository to checking an edit. Other tools follow. */
const LEADING = [
  'brief',
  'context',
  'file',
  'impact',
  'where',
  'refs',
  'calls',
  'outline',
  'why',
  'vulns',
  'owners',
  'diff',
];

export type Arguments = Readonly<Record<string, unknown>> & { readonly offset?: number };

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: z.ZodType<Arguments>;
  /** Takes arguments that fit `inputSchema`. */
  lines(repository: Repository, given: Arguments): Promise<string[]>;
}

const text = z.string().min(1);
const path = text.describe('Relative to the repository');
const offset = z
  .int()
  .nonnegative()
  .optional()
  .describe('To get the next page, as the last one says');

function typeOf({ type, required, tool }: Input): z.ZodType {
  if (typeof type !== 'string') return z.enum(type);
  const { min = 1, max = Number.MAX_SAFE_INTEGER } = tool || {};
  return {
    text,
    words: text,
    path,
    paths: (required ? z.array(path).min(1) : z.array(path)).max(MOST_PATHS),
    count: z.int().min(min).max(max),
    boolean: z.boolean(),
    date: z.iso.datetime().pipe(z.coerce.date()),
  }[type];
}

function schemaOf(input: Input): z.ZodType {
  const schema = input.required ? typeOf(input) : typeOf(input).optional();
  const description = input.help?.replace(/^<[^>]+> /, '');
  return description === undefined ? schema : schema.describe(description);
}

/** An argument that is dropped would change the question: `impact` with `paths` would find no change. */
function inputSchemaOf(tool: string, inputs: Inputs): z.ZodType<Arguments> {
  const offered = Object.entries(inputs).filter(([, input]) => input.tool !== false);
  const shape = {
    ...Object.fromEntries(offered.map(([name, one]) => [name, schemaOf(one)])),
    offset,
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `${tool} has no argument ${issue.keys.map((key) => inert(JSON.stringify(key.slice(0, 100)))).join(', ')}; it takes ${Object.keys(shape).join(', ')}`
        : undefined,
  });
}

async function overviewLines(repository: Repository): Promise<string[]> {
  const { result, render } = await overviewOf(repository);
  return [
    ...linesOf(describeGaps(result.gaps)),
    ...render(PLAIN, OVERVIEW_COLUMNS).trimEnd().split('\n'),
    `Give a probe for the rest: ${Object.keys(result.probes).join(', ')}`,
  ];
}

function toolsFor(answer: Answer): Tool[] {
  const { name, toolDescription: description } = answer;
  if (description === undefined) return [];
  // Like its command, `show` gives an overview if it has no probe.
  const isShow = name === ANSWERS.show.name;
  const inputs = isShow
    ? { probe: { ...ANSWERS.show.input.probe, required: undefined } }
    : answer.input;
  async function lines(repository: Repository, given: Arguments): Promise<string[]> {
    if (isShow && given.probe === undefined) return overviewLines(repository);
    const values = given as Parameters<Answer['ask']>[1];
    const described = await answer.describe(await answer.ask(repository, values), values);
    return typeof described === 'string' ? described.trimEnd().split('\n') : linesOf(described);
  }
  return [{ name, description, inputSchema: inputSchemaOf(name, inputs), lines }];
}

function rankOf({ name }: Tool): number {
  return LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length;
}

export const TOOLS: readonly Tool[] = Object.values<Answer>(ANSWERS)
  .flatMap(toolsFor)
  .sort((a, b) => rankOf(a) - rankOf(b));
