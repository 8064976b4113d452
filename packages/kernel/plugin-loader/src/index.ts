export { openCatalog, type Catalog, type LoadedPlugin } from './catalog';
export {
  inspectPlugins,
  verifyPlugins,
  type PluginStatus,
  type VerifiedPlugin,
} from './verify-plugins';
export { loadPlugins, type LoadOptions, type LoadReport } from './load-plugins';
export { LOCK_FILE } from './lock-file';
export { rejectionToError, type PluginRejected } from './rejection';
export { createPlugin } from './template';
export { computePluginTreeDigest } from './tree-digest';
export { updateLock } from './update-lock';
export { treeDigestVerifier, type PluginVerifier } from './verifier';
