import { brief, type BriefAnswer, type BriefOptions } from '../brief/brief';
import type { Context } from '../catalog/define-answer';

export async function ask(context: Context, input: BriefOptions): Promise<BriefAnswer> {
  return brief(await context.know(), { ...input, path: input.path ?? '.' });
}

export function describe({ markdown }: BriefAnswer): string {
  return markdown;
}
