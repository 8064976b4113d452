export type { Sdk, Server } from './binding';
export { temporalEngine, type EngineOptions } from './engine';
export { loadSdk } from './sdk';
export { runWorker, type WorkerOptions } from './worker';
