export { runCampaign, type CampaignOptions } from './campaign';
export { closeCampaign } from './close';
export { readCampaign, type Campaign } from './file';
export { campaignStatus } from './status';
