import { cite, describeGaps, factsOf, type Section, type WithGaps } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { OutsideReference, Reference, Symbols } from '@codegenie/symbols';
import type { Context } from '../catalog/define-answer';
import {
  describeAmbiguous,
  lookUp,
  partsOf,
  undefinedName,
  type Ambiguous,
} from '../symbols/look-up';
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
  if (uses.length === 0) return [];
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

/** What still uses a name that was removed or renamed. In `Type.name`, the type has to be ours. */
function leftoversOf(symbols: Symbols, typed: string, listed: readonly Reference[]): Reference[] {
  const { type, name } = partsOf(typed);
  if (type !== undefined && (listed.length > 0 || symbols.named(type).length === 0)) return [];
  const places = new Set(listed.map(cite));
  return symbols.unresolved(name, type).filter((use) => !places.has(cite(use)));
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
  const uses = definition
    ? symbols.references(definition)
    : [...outside, ...leftoversOf(symbols, symbol, outside)];
  if (!definition && uses.length === 0) throw undefinedName(knowledge, symbols, symbol);
  const source = sourceTextIn(knowledge.root);
  const references = uses.map((one) => referenceRow(one, source));
  const touched = [
    ...new Set([...(definition ? [definition] : []), ...references].map(({ file }) => file)),
  ];
  return {
    symbol,
    definition,
    ...(!definition && { outside: await outsideNames(context, outside) }),
    references,
    ...(definition && symbols.mayBeCalledUnseen(definition) && { may_be_called_unseen: true }),
    gaps: symbolGaps(knowledge, { files: touched.slice(0, 1), touched }),
  };
}

export function describe(answer: WithGaps<RefsAnswer> | Ambiguous): Section[] {
  if ('candidates' in answer) return describeAmbiguous(answer);
  return [...describeRefs(answer, answer.gaps.length > 0), ...describeGaps(answer.gaps)];
}
