import { factsOf, isWithin, type Knowledge } from '@codegenie/answer-kit';
import { UNMAPPED_LANGUAGES } from '@codegenie/code/symbols';
import { compileGlobs } from '@codegenie/path-patterns';
import { posix } from 'node:path';
import { brief, type BriefAnswer, type BriefOptions } from '../brief/brief';
import type { Context } from '../catalog/define-answer';
import { NEEDS } from '../needs';
import { knowWithImports } from '../symbols/with-imports';

/** A few stray scripts are never central, and their imports take a second pass over the repository. */
const LEAST_UNMAPPED_SHARE = 0.02;

function needsMoreImports(knowledge: Knowledge, path: string): boolean {
  const folder = posix.normalize(path).replace(/\/$/, '');
  const isUnmapped = compileGlobs(UNMAPPED_LANGUAGES.flatMap(({ sources }) => sources));
  const unmapped = knowledge.files.filter((file) => isWithin(folder, file) && isUnmapped(file));
  const mapped = factsOf(knowledge, 'code_map').files.filter(({ file }) => isWithin(folder, file));
  return unmapped.length > LEAST_UNMAPPED_SHARE * mapped.length;
}

async function knowWithSymbols(context: Context, path: string): Promise<Knowledge> {
  const knowledge = await context.know({ probes: [...NEEDS.brief, 'gaps', 'symbols'] });
  if (!needsMoreImports(knowledge, path)) return knowledge;
  const know: Context['know'] = (options) =>
    options?.probes ? context.know(options) : Promise.resolve(knowledge);
  return knowWithImports({ ...context, know });
}

export async function ask(context: Context, input: BriefOptions): Promise<BriefAnswer> {
  const path = input.path ?? '.';
  // A written block has no signatures, so `--check` parses no symbols.
  const knowledge = await (input.isStable ? context.know() : knowWithSymbols(context, path));
  return brief(knowledge, { ...input, path });
}

export function describe({ markdown }: BriefAnswer): string {
  return markdown;
}
