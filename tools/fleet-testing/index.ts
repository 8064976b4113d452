export { agentBench } from './agent-bench';
export { DAY, like, makeBench } from './bench';
export { BUMP, campaignBench, FILE, manifest } from './campaign-bench';
