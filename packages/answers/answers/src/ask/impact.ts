import {
  describeGaps,
  filesNamed,
  section,
  type Section,
  type WithGaps,
} from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { describeImpact } from '../impact/describe';
import { gapsAround } from '../impact/gaps';
import { impact, type ImpactAnswer } from '../impact/impact';

interface Input {
  readonly files?: readonly string[];
  readonly since?: string;
  readonly format?: 'text' | 'paths';
}

/** With neither files nor a ref, it takes all uncommitted changes. */
export async function ask(
  context: Context,
  { files = [], since }: Input,
): Promise<WithGaps<ImpactAnswer>> {
  const ref = since ?? (files.length > 0 ? undefined : 'HEAD');
  const { base, changed = [] } = ref === undefined ? {} : await context.changesSince(ref);
  const knowledge = await context.know();
  const named = filesNamed(knowledge, files);
  // Only the old commit still knows what imported a file that is gone. The files that a partial
  // clone lacks of it have changed since, so they are reached without their old imports.
  const present = new Set(knowledge.files);
  const before = changed.every((file) => present.has(file))
    ? undefined
    : await context.know({ probes: ['code_map'], ref: base, partialClone: true });
  const answer = impact(knowledge, [...named, ...changed], before);
  return { ...answer, gaps: gapsAround(knowledge, answer.changed) };
}

export function describe(answer: WithGaps<ImpactAnswer>, { format }: Input): Section[] {
  if (format !== 'paths') return [...describeImpact(answer), ...describeGaps(answer.gaps)];
  const paths = answer.tests.flatMap(({ files }) => files).sort();
  return section(
    '',
    paths.map((path) => [path]),
  );
}
