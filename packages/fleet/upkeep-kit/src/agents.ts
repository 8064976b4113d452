export {
  agentFailure,
  askMirror,
  fileWithMarkers,
  openExecutor,
  stopIfInterrupted,
  takeCommit,
  type Executor,
  type Inputs,
  type NewCommit,
} from './agents/executor';
export { briefOf, factsAt, impactOf, scanOptions } from './agents/facts';
export {
  failedStep,
  openAgentPool,
  type AgentPool,
  type AgentPoolOptions,
  type AssignedRunner,
} from './agents/pool';
export {
  asLiteral,
  inlineWording,
  quoted,
  requestFor,
  word,
  wordingIn,
  type Wording,
} from './agents/wording';
