// The code map reads neither fixtures nor vendored code. Where a test imports a fixture, the way from that
// test to the code under it would be lost, so the imports of such a file are taken from its symbols.
import { factsOf } from '@codegenie/answer-kit';
import { importsSetAside } from '@codegenie/code/link';
import type { JsonObject, Role } from '@codegenie/probe-contract';
import type { Symbols } from '@codegenie/symbols';
import type { Context } from '../catalog/define-answer';
import { symbolsOf } from './open';
import { knowWithImports } from './with-imports';

interface Followed {
  readonly knowledge: Awaited<ReturnType<typeof knowWithImports>>;
  /** Only if they had to be opened, so that the files need not be checked for them again. */
  readonly symbols?: Symbols;
}

/** As `knowWithImports`, for an answer that follows imports from one file to the next. */
export async function knowWithSetAside(
  context: Context,
  options?: Parameters<Context['know']>[0],
): Promise<Followed> {
  const knowledge = await knowWithImports(context, options);
  const { outputs, roleOf = (): Role => 'main' } = knowledge;
  const { files, imports } = factsOf(knowledge, 'code_map');
  if (!outputs.code_map || !imports.some((row) => importsSetAside(row, roleOf)))
    return { knowledge };
  const symbols = symbolsOf(await context.know({ ...options, probes: ['symbols'] }));
  const added = symbols
    .importsOfSetAside()
    .map(({ file, line, name: specifier, target, package: name }) => ({
      file,
      line,
      specifier,
      kind: 'static',
      target,
      package: name,
    }));
  const rawArtifacts = { files, imports: [...imports, ...added] } as JsonObject;
  const merged = { ...outputs, code_map: { ...outputs.code_map, rawArtifacts } };
  return { knowledge: { ...knowledge, outputs: merged }, symbols };
}
