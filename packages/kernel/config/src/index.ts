export { loadConfig, type Config, type ConfigSources } from './load-config';
export type { Settings } from './settings';
export { absolutePath, userFolders, type UserFolders } from './user-folders';
