import {
  describeGaps,
  factsOf,
  gapsFor,
  section,
  type Gap,
  type Knowledge,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import type { Context } from '../catalog/define-answer';
import { knowWithImports } from '../symbols/with-imports';
import { unlessFound } from '../unless-found';
import { mentionCells } from '../vulns/mention-text';
import type { Mention } from '../vulns/mentions';
import { gapsElsewhere } from '../why/elsewhere';
import { guessGaps } from '../why/guesses';
import { otherMeaningOf } from '../why/other-meanings';
import { describeWhy, why, type WhyAnswer } from '../why/why';

type Answer = WithGaps<WhyAnswer> & {
  /** Absent unless a store of advisories can answer for the package. */
  readonly vulnerabilities?: readonly Mention[];
};

const SHOWN_VULNERABILITIES = 10;

/** Some names can only be of one ecosystem, and a name that is here at another version is of that one. */
function gapsHiding(knowledge: Knowledge & { root: string }, query: string): Gap[] {
  const name = query.replace(/(?<=.)@.*/, '');
  const { packages } = factsOf(knowledge, 'dependencies');
  const known = packages.filter((row) => row.name === name).map(({ ecosystem }) => ecosystem);
  const byShape = name.startsWith('@')
    ? ['npm', 'jsr']
    : name.includes(':')
      ? ['maven']
      : undefined;
  const recorded = gapsFor(knowledge, {
    topics: known.length > 0 ? ['packages', 'versions'] : ['packages'],
    ecosystems: known.length > 0 ? known : byShape,
    packages: ECOSYSTEMS.map((one) => one.canonicalName(name)),
  });
  const isKnown = known.length > 0 || otherMeaningOf(knowledge, name) !== undefined;
  const named = new Set(recorded.flatMap(({ packages: some, file }) => (some ? file : [])));
  const elsewhere = isKnown ? [] : gapsElsewhere(knowledge, name);
  return [...elsewhere.filter(({ file }) => !named.has(file)), ...recorded];
}

export async function ask(
  context: Context,
  { package: query }: { package: string },
): Promise<Answer> {
  const knowledge = await knowWithImports(context);
  const answer = unlessFound(
    () => why(knowledge, query),
    `it is not known whether "${query}" is here: it is not among the packages that could be read`,
    () => gapsHiding(knowledge, query),
  );
  const gaps = gapsFor(knowledge, {
    topics: ['packages', 'versions', 'imports'],
    ecosystems: answer.versions.map(({ ecosystem }) => ecosystem),
    packages: answer.versions.map(({ name }) => name),
  });
  const vulnerabilities = await context.withAdvisories(async (store) => {
    if (!store) return undefined;
    const { flawsOfPackages } = await import('../vulns/mentions');
    return flawsOfPackages(knowledge, store, answer.versions);
  });
  return {
    ...answer,
    ...(vulnerabilities && { vulnerabilities }),
    gaps: [...gaps, ...guessGaps(answer)],
  };
}

export function describe(answer: Answer): Section[] {
  const rows = answer.vulnerabilities?.map((one) => mentionCells(one));
  const flaws = rows?.length === 0 ? [['none in the imported advisories']] : (rows ?? []);
  return [
    ...describeWhy(answer),
    ...section('Vulnerabilities', flaws, SHOWN_VULNERABILITIES),
    ...describeGaps(answer.gaps),
  ];
}
