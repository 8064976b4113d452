import { isJsonObject, type ProbeOutput } from '@codegenie/probe-contract';

/** This probe runs first, and the others are given the languages that it found. */
export const PRELUDE = 'language_detection';

/** Sorted by name, so that an edit which only shifts the shares invalidates no other probe. */
export function languagesIn(output: ProbeOutput | undefined): string[] {
  const stack = output?.rawArtifacts.language_stack;
  return isJsonObject(stack) && isJsonObject(stack.counts) ? Object.keys(stack.counts).sort() : [];
}
