import { describeGaps, gapsFor, type Section, type WithGaps } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { ProbeOutput } from '@codegenie/probe-contract';
import { TOPICS_OF_PROBE } from '@codegenie/probes/facts';
import type { Context } from '../catalog/define-answer';
import { describeFacts } from '../show';

export type ShowAnswer = Pick<ProbeOutput, 'confidence' | 'warnings' | 'errors'> & {
  readonly probe: string;
  readonly facts: ProbeOutput['rawArtifacts'];
};

export async function ask(
  context: Context,
  { probe }: { probe: string },
): Promise<WithGaps<ShowAnswer>> {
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
  const { confidence, warnings, errors } = output;
  // The rows of `symbols` are packed. `outline` and `refs` show them.
  const facts =
    'batches' in output.rawArtifacts && probe === 'symbols'
      ? output.schemaSlice
      : output.rawArtifacts;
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
