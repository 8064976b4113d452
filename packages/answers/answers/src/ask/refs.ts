import { describeGaps, factsOf, type Section, type WithGaps } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { OutsideReference } from '@codegenie/symbols';
import type { Context } from '../catalog/define-answer';
import { describeAmbiguous, lookUp, undefinedName, type Ambiguous } from '../symbols/look-up';
import { symbolGaps, symbolsOf } from '../symbols/open';
import {
  describeRefs,
  referenceRow,
  type OutsideName,
  type RefsAnswer,
} from '../symbols/references';
import { sourceTextIn } from '../symbols/source-text';

async function outsideNames(
  context: Context,
  uses: readonly OutsideReference[],
): Promise<OutsideName[]> {
  const { linkOutside } = await import('@codegenie/code/link');
  const knowledge = await context.know({ probes: ['build_system', 'dependencies'] });
  const linkOf = linkOutside({
    ...factsOf(knowledge, 'dependencies'),
    projects: factsOf(knowledge, 'build_system').projects,
  });
  return Array.from(
    groupedBy(uses, ({ name }) => name),
    ([name, same]) => {
      const packages = same
        .flatMap(linkOf)
        .map(({ ecosystem, name, version }) => ({ ecosystem, name, version }));
      return {
        name,
        packages: [...new Map(packages.map((one) => [JSON.stringify(one), one])).values()],
      };
    },
  );
}

export async function ask(
  context: Context,
  { symbol }: { symbol: string },
): Promise<WithGaps<RefsAnswer> | Ambiguous> {
  const knowledge = await context.know();
  const symbols = symbolsOf(knowledge);
  const candidates = lookUp(knowledge, symbols, symbol);
  if (candidates.length > 1) return { symbol, candidates };
  const [definition = null] = candidates;
  const outside = definition ? [] : symbols.outside(symbol);
  if (!definition && outside.length === 0) throw undefinedName(knowledge, symbols, symbol);
  const source = sourceTextIn(knowledge.root);
  const references = (definition ? symbols.references(definition) : outside).map((one) =>
    referenceRow(one, source),
  );
  const touched = [
    ...new Set([...(definition ? [definition] : []), ...references].map(({ file }) => file)),
  ];
  return {
    symbol,
    definition,
    ...(!definition && { outside: await outsideNames(context, outside) }),
    references,
    gaps: symbolGaps(knowledge, { files: touched.slice(0, 1), touched }),
  };
}

export function describe(answer: WithGaps<RefsAnswer> | Ambiguous): Section[] {
  if ('candidates' in answer) return describeAmbiguous(answer);
  return [...describeRefs(answer, answer.gaps.length > 0), ...describeGaps(answer.gaps)];
}
