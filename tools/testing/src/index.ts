export { git, makeFolder, makeRepository, readTree, writeFiles, type FileTree } from './folders';
export { thrownBy } from './thrown-by';
export { fixturesIn, SAVED_AS } from './fixtures';
export { faultRounds, seededDice } from './chance';
export { fakeAgents, type AgentScript, type FakeAgents } from './fake-agents';
export { until } from './until';
export { isRunning } from './is-running';
export { SHOP } from './shop';
export { osvFiles, osvRecord } from './advisories';
