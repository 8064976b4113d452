// The answer of `context`: what to read for a task, within a budget of tokens.
import type { Definition, Symbols } from '@codegenie/symbols';
import { describeCommands } from '../impact/describe';
import type { TestCommand } from '../impact/runs';
import type { SourceText } from '../symbols/source-text';
import { BYTES_PER_TOKEN } from '../tokens';
import { bytesOf, describeContext } from './describe';
import { excerptOf } from './excerpt';
import type { Shown } from './passages';
import type { Match } from './scoring';

export type Signature = Pick<Definition, 'qualified_name' | 'file' | 'line' | 'signature'>;

export type Reading = Pick<
  Definition,
  'qualified_name' | 'kind' | 'file' | 'line' | 'first_line' | 'last_line'
> & {
  /** All of its lines, or its head and those around the words. */
  readonly source: readonly { readonly line: number; readonly text: string }[];
  readonly callers: readonly Signature[];
  readonly callees: readonly Signature[];
};

export type ContextAnswer = {
  readonly query: string;
  readonly definitions: readonly Reading[];
  /** The next best matches, without their source. */
  readonly others: readonly Signature[];
  /** The likeliest tests of the first definitions. */
  readonly tests: readonly TestCommand[];
  readonly estimated_tokens: number;
};

/** Of the budget: the most that one definition takes, and what is kept for the list of others. */
const SHARE = { first: 0.22, later: 0.11, others: 0.14 };
const NEIGHBOURS = { definitions: 3, each: 3 };
function signatureOf({ qualified_name: name, file, line, signature }: Shown): Signature {
  return {
    qualified_name: name,
    file,
    line,
    signature: signature.length > 120 ? `${signature.slice(0, 119)}…` : signature,
  };
}

function neighboursOf(
  symbols: Symbols,
  definition: Definition,
  isTest: (file: string) => boolean,
): Pick<Reading, 'callers' | 'callees'> {
  const some = (all: readonly (Definition | string | undefined)[]): Signature[] =>
    [...new Set(all)]
      .filter(
        (one): one is Definition =>
          typeof one === 'object' && one !== definition && !isTest(one.file),
      )
      .slice(0, NEIGHBOURS.each)
      .map(signatureOf);
  const isExact = ({ certainty }: { certainty: string }): boolean => certainty === 'exact';
  return {
    callers: some(
      symbols
        .references(definition)
        .filter(isExact)
        .map(({ within }) => within),
    ),
    callees: some(
      symbols
        .callees(definition)
        .filter(isExact)
        .map(({ callee }) => callee),
    ),
  };
}

interface Material {
  readonly symbols: Symbols;
  readonly source: SourceText;
  readonly isTest: (file: string) => boolean;
  readonly tests: readonly TestCommand[];
}

export function fitContext(
  query: string,
  matches: readonly Match[],
  budget: number,
  { symbols, source, isTest, tests }: Material,
): ContextAnswer {
  const answer = { query, definitions: [] as Reading[], others: [] as Signature[], tests };
  const sizeOf = (): number => bytesOf(describeContext(answer));
  if (bytesOf(describeCommands(tests)) > budget / 4) answer.tests = [];
  const waiting = [...matches];
  for (let match; (match = waiting[0]); waiting.shift()) {
    const { definition } = match;
    const {
      qualified_name: name,
      kind,
      file,
      line,
      first_line: first,
      last_line: last,
    } = match.shown;
    const shown = answer.definitions.flatMap((one) => (one.file === file ? one.source : []));
    if (shown.some((one) => one.line === line)) continue;
    const count = answer.definitions.length;
    const neighbours =
      definition && count < NEIGHBOURS.definitions && budget > 3000
        ? neighboursOf(symbols, definition, isTest)
        : { callers: [], callees: [] };
    const room = Math.max(
      budget * (count === 0 ? SHARE.first : SHARE.later),
      Math.min(budget / 2, 600),
    );
    answer.definitions.push({
      qualified_name: name,
      kind,
      file,
      line,
      first_line: first,
      last_line: last,
      source: excerptOf(match, source, room),
      ...neighbours,
    });
    if (sizeOf() <= budget * (1 - SHARE.others)) continue;
    answer.definitions.pop();
    break;
  }
  for (const { shown } of waiting) {
    answer.others.push(signatureOf(shown));
    if (sizeOf() <= budget) continue;
    answer.others.pop();
    break;
  }
  return { ...answer, estimated_tokens: Math.ceil(sizeOf() / BYTES_PER_TOKEN) };
}
