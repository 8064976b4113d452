import { campaignBench } from '@codegenie/fleet-testing';
import * as campaigns from '../src';

export { BUMP, FILE, manifest } from '@codegenie/fleet-testing';

export const fleetWith = campaignBench.bind(undefined, campaigns);
