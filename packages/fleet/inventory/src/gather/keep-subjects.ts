// Works out a repository's subjects and their reach while its facts are at hand, if anything changed.
import { NEEDS } from '@codegenie/answers';
import { reachFinder, subjectsOf } from '@codegenie/answers/vulns';
import { CodegenieError } from '@codegenie/errors';
import { collect, type CollectOptions, type GatherReport } from '@codegenie/gather';
import { identityDigest } from '@codegenie/hashing';
import { maskCredentials } from '@codegenie/sanitizer';
import { policyAt } from '../vulns/policy-at';
import { readSubjects, samplesOf, writeSubjects } from '../vulns/stored-subjects';
import type { ScanRequest } from './scan';

/** Gives the digest that the entry is to name, or undefined if a probe that they need gave no facts. */
export async function keepSubjects(
  { store, key, client }: ScanRequest,
  { root, settings, executions }: GatherReport,
  files: readonly string[],
  place: CollectOptions,
): Promise<string | undefined> {
  const policy = await policyAt({ root, files, settings }, place);
  const keys = NEEDS.vulns.map((probe) => {
    const execution = executions[probe];
    return execution && 'key' in execution ? execution.key : null;
  });
  const inputs = identityDigest(JSON.stringify([client, keys, policy]));
  // Every line is parsed, so that one that is damaged is written again.
  const kept = readSubjects(
    store,
    key,
    (about) => about.inputs === inputs,
    () => true,
  );
  if (kept) return kept.digest;
  const knowledge = await collect(root, { ...place, only: NEEDS.vulns });
  try {
    const subjects = subjectsOf(knowledge, policy);
    const reaching = reachFinder(knowledge, new Set(subjects.map(({ ecosystem }) => ecosystem)));
    return writeSubjects(store, key, inputs, {
      subjects: subjects.map((one) => ({
        ...one,
        ...reaching.reachOf(one),
        chain: reaching.chainTo(one),
      })),
      samples: samplesOf(subjects),
      exceptions: policy.exceptions.map((one) => ({
        ...one,
        reason: one.reason && maskCredentials(one.reason),
      })),
      warnings: policy.warnings.map((warning) => maskCredentials(warning)),
    });
  } catch (error) {
    if (error instanceof CodegenieError && error.code === 'FACTS_UNAVAILABLE') return undefined;
    throw error;
  }
}
