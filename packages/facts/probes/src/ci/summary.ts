import { leadingRows } from '@codegenie/probe-contract';
import { mainOf, sortedBy, withoutBlanks } from '@codegenie/probe-kit';
import type { Facts, Pipeline, Summary } from './facts';

const MOST_JOBS = 12;
const ON_A_CHANGE = /^(?:pull[_-]requests?|merge_request_event|merge_group)$/;

/** What checks a change comes first, then what runs on a push, and then the chores. */
function rankOf({ provider, triggers }: Pipeline): number {
  if (triggers.some((trigger) => ON_A_CHANGE.test(trigger))) return 0;
  return provider !== 'github_actions' || triggers.includes('push') ? 1 : 2;
}

export function summarize(facts: Facts): Summary {
  const pipelines = sortedBy(mainOf(facts.pipelines), (one) => [rankOf(one), -one.jobs.length]).map(
    ({ provider, name, triggers, jobs, file }) =>
      withoutBlanks({
        provider,
        name,
        triggers,
        ...leadingRows('jobs', [...new Set(jobs.map((job) => job.name))], MOST_JOBS),
        file,
      }),
  );
  return leadingRows('pipelines', pipelines);
}
