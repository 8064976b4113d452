import { sbom, type SbomAnswer, type SbomOptions } from '@codegenie/sbom';
import type { Context } from '../catalog/define-answer';

type Input = Omit<SbomOptions, 'format'> & Partial<Pick<SbomOptions, 'format'>>;

export async function ask(
  context: Context,
  { format = 'cyclonedx', ...options }: Input,
): Promise<SbomAnswer> {
  const knowledge = await context.know();
  const { document, warnings, gaps } = sbom(knowledge, { ...options, format });
  // Warnings about fixtures leave the confidence high, and fixtures are only listed with `all`.
  const mayLackPackages = options.all || knowledge.outputs.dependencies?.confidence !== 'high';
  return { document, warnings: mayLackPackages ? warnings : [], gaps };
}

export function describe({ document }: SbomAnswer): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}
