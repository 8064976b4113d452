import type { Probe } from '@codegenie/probe-contract';
import { languageDetection } from './language-detection/probe';

/** Descriptors only: a probe's code is imported when it has to run. */
export const builtInProbes: readonly Probe[] = [languageDetection];
