import { describeGaps, factsOf, type Section, type WithGaps } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { Context } from '../catalog/define-answer';
import { fitContext, type ContextAnswer } from '../context/context';
import { describeContext } from '../context/describe';
import { bytesOf } from '../context/describe';
import { matchDefinitions, withNeighbours } from '../context/matching';
import { queryOf } from '../context/query';
import { holdsOwnTests, isTestSupport } from '../impact/file-kinds';
import { testsOfDefinitions } from '../impact/ranking';
import { testCommands } from '../impact/runs';
import { roleIn } from '../role';
import { symbolGaps, symbolsOf } from '../symbols/open';
import { readText, sourceTextIn } from '../symbols/source-text';
import { BYTES_PER_TOKEN } from '../tokens';

const DEFAULT_TOKENS = 4000;
const LEAST_TOKENS = 200;
const ROLE_WEIGHTS = { main: 1, example: 0.4, fixture: 0.3, vendored: 0.2 };
const TESTS = { ofDefinitions: 3, shown: 3 };

export async function ask(
  context: Context,
  { query, tokens = DEFAULT_TOKENS }: { query: string; tokens?: number },
): Promise<WithGaps<ContextAnswer>> {
  const asked = queryOf(query);
  if (asked.words.length === 0)
    throw new CodegenieError(
      'BAD_USAGE',
      'there is no word to look for',
      'say what the task is about, or name a function',
    );
  if (tokens < LEAST_TOKENS)
    throw new CodegenieError(
      'BAD_USAGE',
      `no code fits in ${tokens} tokens`,
      `give ${LEAST_TOKENS} or more`,
    );
  const knowledge = await context.know();
  const symbols = symbolsOf(knowledge);
  const testFiles = new Set(factsOf(knowledge, 'test_inventory').files.map(({ file }) => file));
  const isTest = (file: string): boolean =>
    (testFiles.has(file) || isTestSupport(file)) && !holdsOwnTests(file);
  const wantsTests = asked.words.includes('test');
  const weightOf = (file: string): number =>
    isTest(file) ? (wantsTests ? 0.8 : 0.3) : ROLE_WEIGHTS[roleIn(knowledge, file)];
  const read = (file: string): string => readText(knowledge.root, file);
  const matches = withNeighbours(matchDefinitions(asked, { symbols, read, weightOf }), symbols);
  const leading = matches
    .slice(0, TESTS.ofDefinitions)
    .flatMap(({ definition }) => definition ?? []);
  const tests = testCommands(
    testsOfDefinitions([...testFiles], leading, symbols).slice(0, TESTS.shown),
    knowledge,
    symbols,
  );
  const gaps = symbolGaps(knowledge, { touched: leading.map(({ file }) => file) });
  const budget = Math.max(tokens * BYTES_PER_TOKEN - bytesOf(describeGaps(gaps)), LEAST_TOKENS);
  return {
    ...fitContext(query, matches, budget, {
      symbols,
      source: sourceTextIn(knowledge.root),
      isTest,
      tests,
    }),
    gaps,
  };
}

export function describe(answer: WithGaps<ContextAnswer>): Section[] {
  return [...describeContext(answer), ...describeGaps(answer.gaps)];
}
