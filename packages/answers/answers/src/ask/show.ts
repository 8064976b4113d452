import {
  describeGaps,
  gapsFor,
  type Knowledge,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { ProbeOutput } from '@codegenie/probe-contract';
import { TOPICS_OF_PROBE } from '@codegenie/probes/facts';
import type { Context } from '../catalog/define-answer';
import { describeFacts } from '../show';

export type ShowAnswer = Pick<ProbeOutput, 'confidence' | 'warnings' | 'errors'> & {
  readonly probe: string;
  readonly facts: ProbeOutput['rawArtifacts'];
};

/** Its rows are packed, so this gives their counts. `outline` and `refs` show them. */
async function showSymbols(knowledge: Knowledge): Promise<WithGaps<ShowAnswer>> {
  const { symbolGaps } = await import('../symbols/open');
  const {
    confidence = 'low',
    warnings = [],
    errors = [],
    schemaSlice = {},
  } = knowledge.outputs.symbols ?? {};
  const gaps = symbolGaps(knowledge, { touched: warnings.flatMap(({ file }) => file ?? []) });
  return { probe: 'symbols', confidence, warnings, errors, facts: schemaSlice, gaps };
}

export async function ask(
  context: Context,
  { probe }: { probe: string },
): Promise<WithGaps<ShowAnswer>> {
  if (probe === 'symbols') return showSymbols(await context.know({ probes: [probe] }));
  const topics = Object.hasOwn(TOPICS_OF_PROBE, probe) ? TOPICS_OF_PROBE[probe] : undefined;
  const knowledge = await context.know({ probes: topics ? [probe, 'gaps'] : [probe] });
  const output = knowledge.outputs[probe];
  if (!output) {
    throw new CodegenieError(
      'NOT_FOUND',
      `the ${probe} probe does not apply to this repository`,
      'check its scope and what it requires',
    );
  }
  const { confidence, warnings, errors, rawArtifacts: facts } = output;
  const gaps = topics ? gapsFor(knowledge, { topics }) : [];
  return { probe, confidence, warnings, errors, facts, gaps };
}

export function describe(answer: WithGaps<ShowAnswer>): Section[] {
  const { facts, confidence, warnings, errors, gaps } = answer;
  return [
    ...describeFacts({ rawArtifacts: facts, schemaSlice: {}, confidence, warnings, errors }),
    ...describeGaps(gaps),
  ];
}
