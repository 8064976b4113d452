export { localBackend, openRouterBackend, type Backend } from './backends';
export type { Generated, Generation, ModelClient } from './client/model-client';
export { createEngine, type CallOptions, type Engine, type Execution } from './engine';
export {
  CapacityError,
  GenerationError,
  PromptError,
  type GenerationReason,
  type PromptErrorCode,
} from './errors';
export type { ProfileDetails, PromptDetails } from './inspection';
export type { EngineOptions } from './options';
export { openAiCompatibleProfile, type Profile } from './profiles';
export type { PromptList } from './listing';
export { readInputStream, type ArtifactReader } from './reader';
export {
  preparedRunSchema,
  runResultSchema,
  type Message,
  type PreparedRun,
  type RunResult,
  type Usage,
} from './records';
export { PromptRequest, type InputReference, type RequestFields } from './request';
export type { Settings } from './settings';
export type { Source } from './sources/source';
