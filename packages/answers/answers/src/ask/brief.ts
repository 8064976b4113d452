import { brief, type BriefAnswer, type BriefOptions } from '../brief/brief';
import type { Context } from '../catalog/define-answer';
import { NEEDS } from '../needs';
import { knowWithImports } from '../symbols/with-imports';

export async function ask(context: Context, input: BriefOptions): Promise<BriefAnswer> {
  // A written block has no signatures, so `--check` stays as quick as a gather.
  const knowledge = input.isStable
    ? await context.know()
    : await knowWithImports(context, { probes: [...NEEDS.brief, 'gaps', 'symbols'] });
  return brief(knowledge, { ...input, path: input.path ?? '.' });
}

export function describe({ markdown }: BriefAnswer): string {
  return markdown;
}
