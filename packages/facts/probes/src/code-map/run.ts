import { mapCode, type Identify } from '@codegenie/code';
import {
  Assembled,
  forgetfulSteps,
  type ProbeContext,
  type RepoSnapshot,
  type Schema,
} from '@codegenie/probe-contract';
import { compiled } from '../compiled-schema';
import { languageNamed } from '../language-detection/languages';
import { compileGenerated, readAttributes } from '../language-detection/path-traits';
import { cluesOf, dialectOf, readSource } from '../language-detection/source-reader';
import { schema as factsSchema, type Facts } from './facts';

export { summarySchema } from './facts';

export const schema: Schema<Facts> = compiled(factsSchema);

const identify: Identify = (fileName) => {
  const clues = cluesOf(fileName);
  return {
    dialect: dialectOf(clues),
    of(bytes): ReturnType<ReturnType<Identify>['of']> {
      const source = readSource(clues, bytes);
      const group = languageNamed(source?.language ?? '')?.group;
      return source && group
        ? { group, generated: source.generated, lines: source.lines }
        : undefined;
    },
  };
};

export async function run(_repo: RepoSnapshot, ctx: ProbeContext): Promise<Assembled> {
  const { files, signal, steps = forgetfulSteps(files) } = ctx;
  const { attributesOf, rules, warnings } = await readAttributes(files);
  const looksGenerated = compileGenerated();
  const isGenerated = (path: string): boolean | undefined =>
    looksGenerated(path, attributesOf(path));
  const map = await mapCode(steps, { identify, isGenerated, rules, signal });
  return new Assembled({ ...map, warnings: [...warnings, ...map.warnings] });
}
