// Makes an MCP tool from each answer's descriptor.
import { ANSWERS, type Answer, type Input } from '@codegenie/answers/catalog';
import * as z from 'zod';
import type { Asking } from '../answering/asking';
import { linesOf } from './page';

const MOST_PATHS = 1000;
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
  'owners',
  'diff',
];

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly input: z.ZodRawShape;
  /** Takes arguments that fit `input`. */
  lines(asking: Asking, given: unknown): Promise<string[]>;
}

const text = z.string().min(1);
const path = text.describe('Relative to the repository');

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

function toolsFor(answer: Answer): Tool[] {
  if (answer.toolDescription === undefined) return [];
  const offered = Object.entries(answer.input).filter(([, { tool }]) => tool !== false);
  const input = Object.fromEntries(offered.map(([name, one]) => [name, schemaOf(one)]));
  async function lines(asking: Asking, given: unknown): Promise<string[]> {
    const values = z.object(input).parse(given) as Parameters<Answer['ask']>[1];
    const described = await answer.describe(await answer.ask(asking.repository, values), values);
    return typeof described === 'string' ? described.trimEnd().split('\n') : linesOf(described);
  }
  return [{ name: answer.name, description: answer.toolDescription, input, lines }];
}

function rankOf({ name }: Tool): number {
  return LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length;
}

export const TOOLS: readonly Tool[] = Object.values<Answer>(ANSWERS)
  .flatMap(toolsFor)
  .sort((a, b) => rankOf(a) - rankOf(b));
