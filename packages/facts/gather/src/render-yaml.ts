import type { Diagnostic, ProbeOutput } from '@codegenie/probe-contract';
import type { Sanitized } from '@codegenie/sanitizer';
import type { Envelope } from '@codegenie/schema';
import { stringify } from 'yaml';
import { summariesOf } from './summaries';
import type { YamlMemo } from './yaml-memo';

const MAX_YAML_BYTES = 195_000;
const HEADING = 'probes:\n';
const TOO_LARGE: Diagnostic = {
  code: 'SUMMARY_TOO_LARGE',
  message: 'the summary does not fit here; the facts are in raw/',
};

export type Summaries = Envelope['probes'];

export function toYaml(value: object): string {
  // Through JSON, as a cached result has been, so that a fresh `-0` is also written as `0`.
  const asCached: unknown = JSON.parse(JSON.stringify(value));
  // With `compat`, a YAML 1.1 reader also takes `no` and dates for the strings that they are.
  return stringify(asCached, { aliasDuplicateObjects: false, compat: 'yaml-1.1', lineWidth: 0 });
}

/** The same text as `toYaml({ probes })`. */
function probesToYaml(probes: Summaries, memo: YamlMemo): string {
  const texts = Object.entries(probes).map(([name, summary]) =>
    memo.textOf({ probes: { [name]: summary } }, toYaml).slice(HEADING.length),
  );
  return texts.length === 0 ? toYaml({ probes }) : HEADING + texts.join('');
}

function withoutLargest(summaries: Summaries): Summaries {
  const sized = Object.entries(summaries).map(([name, summary]) => ({
    name,
    summary,
    size: JSON.stringify(summary).length,
  }));
  const { name, summary } = sized.reduce((largest, one) =>
    one.size > largest.size ? one : largest,
  );
  const errors = summary.errors
    .slice(0, 1)
    .map(({ code }) => ({ code: code.slice(0, 64), message: 'see raw/' }));
  return {
    ...summaries,
    [name]: { confidence: summary.confidence, warnings: [TOO_LARGE], errors },
  };
}

/** Each probe's summary and their YAML. Probes keep their own short; if one does not, it gives way. */
export function renderSummaries(
  outputs: Readonly<Record<string, Sanitized<ProbeOutput>>>,
  memo: YamlMemo,
): {
  probes: Summaries;
  yaml: string;
} {
  let probes = summariesOf(outputs);
  for (let left = Object.keys(probes).length; left > 0; left -= 1) {
    // JSON is far quicker to write, and a first test of size.
    const yaml =
      JSON.stringify(probes).length <= MAX_YAML_BYTES ? probesToYaml(probes, memo) : undefined;
    if (yaml !== undefined && Buffer.byteLength(yaml) <= MAX_YAML_BYTES) return { probes, yaml };
    probes = withoutLargest(probes);
  }
  return { probes, yaml: toYaml({ probes }) };
}
