import { filesNamed, section, type Section } from '@codegenie/answer-kit';
import type { Context } from '../catalog/define-answer';
import { describeImpact } from '../impact/describe';
import { impact, type ImpactAnswer } from '../impact/impact';

interface Input {
  readonly files?: readonly string[];
  readonly since?: string;
  readonly format?: 'text' | 'paths';
}

/** With neither files nor a ref, it takes all uncommitted changes. */
export async function ask(context: Context, { files = [], since }: Input): Promise<ImpactAnswer> {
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
  return impact(knowledge, [...named, ...changed], before);
}

export function describe(answer: ImpactAnswer, { format }: Input): Section[] {
  if (format !== 'paths') return describeImpact(answer);
  const paths = answer.tests.flatMap(({ files }) => files).sort();
  return section(
    '',
    paths.map((path) => [path]),
  );
}
