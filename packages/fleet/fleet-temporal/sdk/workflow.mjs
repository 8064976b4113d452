import * as temporal from '@temporalio/workflow';
import { ACTIVITY_OPTIONS, gatherPage } from '../src/workflow.ts';

const { gatherOne } = temporal.proxyActivities(ACTIVITY_OPTIONS);
/** @type {temporal.QueryDefinition<import('../src/workflow').Ending[], [number]>} */
const endings = temporal.defineQuery('endings');
/** @type {temporal.SignalDefinition<[number]>} */
const acknowledge = temporal.defineSignal('acknowledge');

/** @param {unknown} error */
function unlessExhausted(error) {
  if (error instanceof temporal.ActivityFailure && !temporal.isCancellation(error))
    return undefined;
  throw error;
}

/**
 * A change to what it does, or in which order, takes a new name: old histories would not replay.
 * @param {import('../src/workflow').Plan} plan
 * @returns {Promise<void>}
 */
export function gatherV1(plan) {
  return gatherPage(plan, {
    perform: (ticket) => gatherOne(ticket).catch(unlessExhausted),
    onQuery: (answer) => temporal.setHandler(endings, answer),
    onAcknowledged: (take) => temporal.setHandler(acknowledge, take),
    waitFor: (condition, timeoutMs) => temporal.condition(condition, timeoutMs),
    continueAsNew: (next) => temporal.continueAsNew(next),
  });
}
