export { loadConfig, type Config, type ConfigSources } from './load-config';
export type { Settings } from './settings';
