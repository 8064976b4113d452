export {
  campaignStatus,
  closeCampaign,
  fixCampaign,
  readCampaign,
  runCampaign,
  type Campaign,
  type CampaignOptions,
} from '@codegenie/campaigns';
export type { AgentPoolOptions as CrewOptions } from '@codegenie/upkeep-kit/agents';
export { dispatch } from './dispatch/dispatch';
export { summarize, type SummarizeOptions } from './report/summarize';
