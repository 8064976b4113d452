export { runCampaign, type CampaignOptions } from './campaign/campaign';
export { closeCampaign } from './campaign/close';
export { readCampaign, type Campaign } from './campaign/file';
export { campaignStatus } from './campaign/status';
export type { CrewOptions } from './crew/crew';
export { dispatch } from './dispatch/dispatch';
export { summarize, type SummarizeOptions } from './report/summarize';
