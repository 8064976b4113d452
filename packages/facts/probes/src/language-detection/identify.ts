import type { Identify } from '@codegenie/code';
import { languageNamed } from './languages';
import { cluesOf, dialectOf, readSource } from './source-reader';

/** Tells a source file's language as this probe does, for the probes that parse it. */
export const identify: Identify = (fileName) => {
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
