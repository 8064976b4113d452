export { collect, type Collected } from './collect';
export { collectGarbage, type GarbageReport } from './collect-garbage';
export { gather, type GatherReport } from './gather';
export type { CollectOptions, GatherOptions, PlaceOptions } from './options';
export { verify, type VerifyReport } from './verify';
export { pluginsFolder } from './plugins';
export { summariesOf } from './summaries';
export { changesSince, type Changes } from './changes';
export { watch, type WatchOptions } from './watch';
