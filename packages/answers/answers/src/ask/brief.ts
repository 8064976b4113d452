import { factsOf, isWithin, type Knowledge } from '@codegenie/answer-kit';
import { symbolsOfTexts, isUnmapped } from '@codegenie/code/symbols';
import type { ProbeOutput } from '@codegenie/probe-contract';
import { sanitizeValue } from '@codegenie/sanitizer';
import { posix } from 'node:path';
import { brief, folderFor, type BriefAnswer, type BriefOptions } from '../brief/brief';
import { filesToOpen, isTooLargeToSearch } from '../brief/central-files';
import type { Context } from '../catalog/define-answer';
import { readText } from '../symbols/source-text';
import { knowWithImports } from '../symbols/with-imports';

/** A few stray scripts are never central, and their imports take a second pass over the repository. */
const LEAST_UNMAPPED_SHARE = 0.02;

function needsMoreImports(knowledge: Knowledge, path: string): boolean {
  const folder = posix.normalize(path).replace(/\/$/, '');
  const unmapped = knowledge.files.filter((file) => isWithin(folder, file) && isUnmapped(file));
  const mapped = factsOf(knowledge, 'code_map').files.filter(({ file }) => isWithin(folder, file));
  return unmapped.length > LEAST_UNMAPPED_SHARE * mapped.length;
}

async function ofCentralFiles(
  knowledge: Knowledge,
  root: string,
  path: string,
): Promise<ProbeOutput | undefined> {
  const files = filesToOpen({ knowledge, folder: folderFor(knowledge, path), isStable: false });
  const facts = sanitizeValue(
    await symbolsOfTexts(Object.fromEntries(files.map((file) => [file, readText(root, file)]))),
  );
  return facts.ok
    ? { rawArtifacts: facts.value, schemaSlice: {}, confidence: 'high', warnings: [], errors: [] }
    : undefined;
}

async function knowWithSymbols(context: Context, path: string): Promise<Knowledge> {
  const plain = await context.know();
  const know: Context['know'] = (options) =>
    options?.probes ? context.know(options) : Promise.resolve(plain);
  const knowledge = needsMoreImports(plain, path)
    ? await knowWithImports({ ...context, know })
    : plain;
  const symbols = isTooLargeToSearch(knowledge)
    ? await ofCentralFiles(knowledge, plain.root, path)
    : (await context.know({ probes: ['symbols'] })).outputs.symbols;
  return { ...knowledge, outputs: { ...knowledge.outputs, symbols } };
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
