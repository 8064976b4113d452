import { schema } from '../../src/language-detection/facts';
import { languageDetection } from '../../src/language-detection/probe';
import { runProbe, type RunOptions, type Tree } from '../run-probe';

export async function detect(tree: Tree, options?: RunOptions) {
  const result = await runProbe(languageDetection, tree, options);
  return { ...result, ...schema.parse(result.rawArtifacts) };
}

export async function countsOf(tree: Tree, options?: RunOptions) {
  return (await detect(tree, options)).language_stack.counts;
}

/** The language that a lone file is counted as, or null if it is left out. */
export async function countedAs(path: string, content: string | Uint8Array = 'x\n') {
  return (await detect({ [path]: content })).language_stack.primary;
}
