import { factsOf } from '@codegenie/answer-kit';
import { sbom, type SbomAnswer, type SbomOptions } from '@codegenie/sbom';
import type { Context } from '../catalog/define-answer';
import { gapsWithoutManifest } from '../vulns/without-manifest';

type Input = Omit<SbomOptions, 'format' | 'otherGaps'> & Partial<Pick<SbomOptions, 'format'>>;

export async function ask(
  context: Context,
  { format = 'cyclonedx', ...options }: Input,
): Promise<SbomAnswer> {
  const knowledge = await context.know();
  const otherGaps = await gapsWithoutManifest(factsOf(knowledge, 'build_system'), (probes) =>
    context.know({ probes }),
  );
  const { document, warnings, gaps } = sbom(knowledge, { ...options, format, otherGaps });
  // Warnings about fixtures leave the confidence high, and fixtures are only listed with `all`.
  const mayLackPackages = options.all || knowledge.outputs.dependencies?.confidence !== 'high';
  return { document, warnings: mayLackPackages ? warnings : [], gaps };
}

export function describe({ document }: SbomAnswer): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}
