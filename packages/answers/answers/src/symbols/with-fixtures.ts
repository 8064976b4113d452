// The code map does not read fixtures. Where a test imports one, the way from that test to the code
// under it would be lost, so the fixture's own imports are taken from its symbols.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { languageOf } from '@codegenie/code/link';
import type { JsonObject } from '@codegenie/probe-contract';
import type { Context } from '../catalog/define-answer';
import { symbolsOf } from './open';
import { knowWithImports } from './with-imports';

function importsFixture(knowledge: Knowledge): boolean {
  const isFixture = (path: string): boolean => knowledge.roleOf?.(path) === 'fixture';
  return factsOf(knowledge, 'code_map').imports.some(({ file, target }) => {
    if (target === null) return false;
    // A Go import leads to a folder.
    const path = file.endsWith('.go') ? `${target}/_.go` : target;
    return isFixture(path) && languageOf(path) !== undefined;
  });
}

/** As `knowWithImports`, for an answer that follows imports from one file to the next. */
export async function knowWithFixtures(
  context: Context,
  options?: Parameters<Context['know']>[0],
): ReturnType<typeof knowWithImports> {
  const knowledge = await knowWithImports(context, options);
  const { outputs } = knowledge;
  if (!outputs.code_map || !importsFixture(knowledge)) return knowledge;
  const added = symbolsOf(await context.know({ ...options, probes: ['symbols'] }))
    .importsOfFixtures()
    .map(({ file, line, name: specifier, target }) => ({
      file,
      line,
      specifier,
      kind: 'static',
      target,
      package: null,
    }));
  const { files, imports } = factsOf(knowledge, 'code_map');
  const rawArtifacts = { files, imports: [...imports, ...added] } as JsonObject;
  return { ...knowledge, outputs: { ...outputs, code_map: { ...outputs.code_map, rawArtifacts } } };
}
