import { leadingRows, type ProbeOutput } from '@codegenie/probe-contract';
import type { Envelope, ProbeSummary } from '@codegenie/schema';

const LEADING_DIAGNOSTICS = 10;

function summaryOf({ confidence, warnings, errors, schemaSlice }: ProbeOutput): ProbeSummary {
  return {
    confidence,
    ...leadingRows('warnings', warnings, LEADING_DIAGNOSTICS),
    ...leadingRows('errors', errors, LEADING_DIAGNOSTICS),
    ...schemaSlice,
  };
}

/** What the envelope has under `probes`. */
export function summariesOf(outputs: Readonly<Record<string, ProbeOutput>>): Envelope['probes'] {
  return Object.fromEntries(
    Object.entries(outputs).map(([name, output]) => [name, summaryOf(output)]),
  );
}
