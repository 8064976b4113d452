export { disarm } from './disarm';
export { runPool, type PoolOptions } from './pool';
export { resolveProfile, type AgentChoice, type AgentProfile } from './profile';
export { openRunner, type Place, type Runner, type RunnerOptions } from './runner';
export { openSandbox } from './sandbox/bubblewrap';
export {
  agentSettings,
  commandLine,
  sandboxMode,
  variableNames,
  type AgentSettings,
  type SandboxMode,
} from './settings';
export { describeEnding, type Finished } from './supervise';
export { verdictIn, type Verdict } from './verdict';
