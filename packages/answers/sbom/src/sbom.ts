import { gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import type { Diagnostic, JsonObject } from '@codegenie/probe-contract';
import { toCycloneDx } from './cyclonedx';
import { cycloneDxGaps, spdxGaps } from './gaps';
import { inventoryOf } from './inventory';
import { toSpdx } from './spdx';
import { uuidOf } from './stamp';

const WRITERS = { cyclonedx: toCycloneDx, spdx: toSpdx };
const GAP_WRITERS = { cyclonedx: cycloneDxGaps, spdx: spdxGaps };

export interface SbomOptions {
  readonly format: keyof typeof WRITERS;
  /** The version of codegenie that the document names as its maker. */
  readonly toolVersion: string;
  /** Takes in examples, fixtures and vendored code. */
  readonly all?: boolean;
  /** Without it, CycloneDX has no time, and SPDX has the start of 1970. */
  readonly time?: Date;
  /** What else it should own up to, beside the gaps among the facts. */
  readonly otherGaps?: readonly Gap[];
}

export type SbomAnswer = {
  readonly document: JsonObject;
  /** Reasons for which the document may lack packages. */
  readonly warnings: readonly Diagnostic[];
  /** What it could not see. The document says so too. */
  readonly gaps?: readonly Gap[];
};

export function sbom(knowledge: Knowledge, options: SbomOptions): SbomAnswer {
  const { format, toolVersion, all = false, otherGaps = [] } = options;
  const inventory = inventoryOf(knowledge, all);
  const time = options.time?.toISOString().replace(/\.\d+Z$/, 'Z') ?? null;
  const gaps = [...gapsFor(knowledge, { topics: ['packages', 'versions'], all }), ...otherGaps];
  const notKnown = GAP_WRITERS[format](gaps);
  const uuid = uuidOf(JSON.stringify([format, toolVersion, time, inventory, notKnown]));
  return {
    document: { ...WRITERS[format](inventory, { toolVersion, time, uuid }), ...notKnown },
    gaps,
    warnings: knowledge.outputs.dependencies?.warnings ?? [],
  };
}
