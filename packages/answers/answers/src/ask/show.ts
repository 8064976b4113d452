import type { Section } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { ProbeOutput } from '@codegenie/probe-contract';
import type { Context } from '../catalog/define-answer';
import { describeFacts } from '../show';

export type ShowAnswer = Pick<ProbeOutput, 'confidence' | 'warnings' | 'errors'> & {
  readonly probe: string;
  readonly facts: ProbeOutput['rawArtifacts'];
};

export async function ask(context: Context, { probe }: { probe: string }): Promise<ShowAnswer> {
  const output = (await context.know({ probes: [probe] })).outputs[probe];
  if (!output) {
    throw new CodegenieError(
      'NOT_FOUND',
      `the ${probe} probe does not apply to this repository`,
      'check its scope and what it requires',
    );
  }
  const { confidence, warnings, errors, rawArtifacts: facts } = output;
  return { probe, confidence, warnings, errors, facts };
}

export function describe({ facts, confidence, warnings, errors }: ShowAnswer): Section[] {
  return describeFacts({ rawArtifacts: facts, schemaSlice: {}, confidence, warnings, errors });
}
