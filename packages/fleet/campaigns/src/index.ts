export { runCampaign, type CampaignOptions } from './campaign';
export { closeCampaign } from './close';
export { fixCampaign, readCampaign, type Campaign } from './file';
export { campaignStatus } from './status';
