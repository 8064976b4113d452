// Says in a document that it is incomplete, in the place that its standard has for that.
import { sentencesOf, type Gap } from '@codegenie/answer-kit';
import type { JsonObject } from '@codegenie/probe-contract';
import { ROOT } from './links';

export function cycloneDxGaps(gaps: readonly Gap[]): JsonObject {
  if (gaps.length === 0) return {};
  return {
    compositions: [{ aggregate: 'incomplete', assemblies: [ROOT], dependencies: [ROOT] }],
    // A composition has no room for its reasons.
    properties: sentencesOf(gaps).map((value) => ({ name: 'codegenie:gap', value })),
  };
}

export function spdxGaps(gaps: readonly Gap[]): JsonObject {
  return gaps.length === 0 ? {} : { comment: sentencesOf(gaps).join('\n') };
}
