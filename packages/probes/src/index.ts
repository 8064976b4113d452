import type { Probe } from '@codegenie/probe-contract';
import { buildSystem } from './build-system/probe';
import { dependencies } from './dependencies/probe';
import { languageDetection } from './language-detection/probe';

/** Descriptors only: a probe's code is imported when it has to run. */
export const builtInProbes: readonly Probe[] = [buildSystem, dependencies, languageDetection];
