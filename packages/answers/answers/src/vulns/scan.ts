// From the facts of one repository to its findings.
import { ACTIONS, type AdvisoryStore } from '@codegenie/advisories';
import type { Knowledge } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import type { Context } from '../catalog/define-answer';
import { readText } from '../symbols/source-text';
import { withImportsOf } from '../symbols/with-imports';
import type { VulnsAnswer } from './answer';
import { findingOf, worstFirst, type Finding, type Reached } from './finding';
import type { Matched } from './judge';
import { reachFinder, type Reaching } from './reach';

type Lists = Pick<VulnsAnswer, 'findings' | 'possible' | 'ignored'>;

/** The facts cite an action's job. A finding cites the step. */
function atItsStep(matched: Matched, root: string): Matched {
  const { subject } = matched;
  if (subject.ecosystem !== ACTIONS) return matched;
  const ref = (subject.version ?? subject.range ?? '').replace(/\.x$/, '');
  const lines = readText(root, subject.file).split('\n');
  const uses = lines.flatMap((text, index) =>
    /^[^#]*uses\W/.test(text) && text.includes(subject.name) && text.includes(ref) ? index + 1 : [],
  );
  const line = uses.find((one) => one >= subject.line) ?? uses[0] ?? subject.line;
  return { ...matched, subject: { ...subject, line } };
}

/** Symbols are read only if an advisory names a function of something that is imported. */
async function withCalls(
  context: Context,
  knowledge: Knowledge,
  reaching: Reaching,
  reached: Map<Matched, Reached>,
): Promise<void> {
  const candidates = [...reached].filter(
    ([{ subject, hit, isCertain }, { reach }]) =>
      isCertain &&
      // Rust can call into a crate by its path, with no import.
      (reach === 'imported' ||
        (reach !== 'dev' && subject.ecosystem === 'cargo' && subject.direct)) &&
      hit.code.some(({ functions }) => functions.length > 0),
  );
  if (candidates.length === 0) return;
  const { symbolsOf } = await import('../symbols/open');
  const { callFinder } = await import('./calls');
  const symbols = symbolsOf(await context.know({ probes: ['symbols'] }));
  const callOf = callFinder(knowledge, symbols, reaching);
  for (const [matched, before] of candidates) {
    const evidence = callOf(matched.subject, matched.hit.code);
    if (evidence) reached.set(matched, { ...before, reach: 'called', evidence });
  }
}

/** With the reach and the chain of each, worst first. */
export async function findingsOf(
  context: Context,
  known: Awaited<ReturnType<Context['know']>>,
  store: AdvisoryStore | undefined,
  matched: readonly Matched[],
): Promise<Lists> {
  if (!store || matched.length === 0) return { findings: [], possible: [], ignored: [] };
  const ecosystems = new Set(matched.map(({ subject }) => subject.ecosystem));
  const knowledge = await withImportsOf(ecosystems, context, known);
  const reaching = reachFinder(knowledge, ecosystems);
  const chains = new Map(
    [...new Set(matched.map(({ subject }) => subject))].map((one) => [one, reaching.chainTo(one)]),
  );
  const reached = new Map<Matched, Reached>(
    matched.map((one) => [
      atItsStep(one, known.root),
      { ...reaching.reachOf(one.subject, one.hit.code), chain: chains.get(one.subject) },
    ]),
  );
  await withCalls(context, knowledge, reaching, reached);
  const certain = new Set<Finding>();
  const all = Array.from(reached, ([one, how]) => {
    const finding = findingOf(one, store, how);
    if (one.isCertain) certain.add(finding);
    return finding;
  });
  const lists = groupedBy(worstFirst(all), (one) => {
    if (one.exception) return 'ignored';
    return certain.has(one) ? 'findings' : 'possible';
  });
  const listOf = (name: keyof Lists): Finding[] => lists.get(name) ?? [];
  return { findings: listOf('findings'), possible: listOf('possible'), ignored: listOf('ignored') };
}
