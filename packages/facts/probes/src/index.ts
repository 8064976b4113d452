import type { Probe } from '@codegenie/probe-contract';
import { buildSystem } from './build-system/probe';
import { ci } from './ci/probe';
import { codeMap } from './code-map/probe';
import { containers } from './containers/probe';
import { dependencies } from './dependencies/probe';
import { deployment } from './deployment/probe';
import { docs } from './docs/probe';
import { gaps } from './gaps/probe';
import { indexHealthOf } from './index-health/probe';
import { languageDetection } from './language-detection/probe';
import { ownership } from './ownership/probe';
import { testInventory } from './test-inventory/probe';

const FINDERS = [
  buildSystem,
  ci,
  codeMap,
  containers,
  dependencies,
  deployment,
  docs,
  gaps,
  languageDetection,
  ownership,
  testInventory,
];

/** Descriptors only: a probe's code is imported when it has to run. */
export const builtInProbes: readonly Probe[] = [...FINDERS, indexHealthOf(FINDERS)];

/** These run only where they are asked for by name. */
export const onDemandProbes: Readonly<Record<string, () => Promise<Probe>>> = {
  symbols: async () => (await import('./symbols/probe')).symbols,
  symbol_imports: async () => (await import('./symbol-imports/probe')).symbolImports,
};
