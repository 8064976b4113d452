import { ok } from '@codegenie/errors';
import { parseYaml, type Node } from '@codegenie/parsers';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { readEach, textReader } from '@codegenie/probe-kit';
import type { Pipeline } from './facts';
import type { JobDraft } from './job';

export type PipelineDraft = {
  name: string | null;
  triggers: string[];
  jobs: JobDraft[];
  outsideInclude?: Pipeline['outside_include'];
};

export interface Format {
  readonly provider: Pipeline['provider'];
  /** The pipeline of each file. Null for a file that turns out to be something else. */
  read(
    files: ProbeFiles,
    paths: readonly string[],
    warnings: Diagnostic[],
  ): Promise<Map<string, PipelineDraft | null>>;
}

/** A provider whose YAML files each stand alone. */
export function yamlFormat(
  provider: Format['provider'],
  toPipeline: (root: Node, text: string) => PipelineDraft | null,
): Format {
  const reader = textReader(provider, (text) => {
    const parsed = parseYaml(text);
    return parsed.ok ? ok(toPipeline(parsed.value, text)) : parsed;
  });
  return { provider, read: (files, paths, warnings) => readEach(files, paths, reader, warnings) };
}
