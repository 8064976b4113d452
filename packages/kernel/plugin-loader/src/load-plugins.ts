import { ok, type Result } from '@codegenie/errors';
import { createRegistry, type Registry } from '@codegenie/probe-contract';
import { openCatalog, type LoadedPlugin } from './catalog';
import type { DescribeOptions } from './describe';
import type { PluginRejected } from './rejection';
import type { Situation } from './rivals';
import type { PluginVerifier } from './verifier';
import { verifyPlugins } from './verify-plugins';

export interface LoadOptions extends Situation, DescribeOptions {
  /** By default a new one, for a caller that only wants the report. */
  readonly registry?: Registry;
  /** By default the tree digest. */
  readonly verifier?: PluginVerifier;
}

export interface LoadReport {
  readonly loaded: readonly LoadedPlugin[];
  /** How many plugin folders were found. */
  readonly totalWalked: number;
}

/**
 * Verifies all plugins, then imports all, then registers all. No plugin's code runs until every
 * plugin has passed, and after a rejection the registry is unchanged. It does not throw.
 */
export async function loadPlugins(
  root: string,
  lockPath: string,
  options: LoadOptions = {},
): Promise<Result<LoadReport, PluginRejected>> {
  const { registry = createRegistry(), verifier } = options;
  const verified = await verifyPlugins(root, lockPath, verifier);
  if (!verified.ok) return verified;
  const catalog = await openCatalog(verified.value, { ...options, taken: registry.allProbes() });
  if (!catalog.ok) return catalog;
  const chosen = catalog.value.resolve(options);
  if (!chosen.ok) return chosen;
  registry.register(...chosen.value.map(({ probe }) => probe));
  return ok({ loaded: catalog.value.plugins, totalWalked: verified.value.length });
}
