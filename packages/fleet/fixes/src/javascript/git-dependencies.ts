import { posix } from 'node:path';
import type { Files } from '../files';
import { specifiersIn } from './copy';

const GIT =
  /^(?:git[+:@]|ssh:|github:|gitlab:|bitbucket:|[\w.-]+\/[\w.-]+(?:#|$))|\.git(?:#|$)|github\.com/;
const LOCKED_GIT = /git\+\w+:|git:\/\/|github:|\.git#|#commit=|type: git\b/;

/** A git dependency is built when it is fetched, and some tools do that whatever they are told. */
export function gitDependencyIn(files: Files, file: string): string | undefined {
  const isDeclared = specifiersIn(files, posix.dirname(file)).some(
    ({ specifier }) => !/^\.\.?\//.test(specifier) && GIT.test(specifier),
  );
  const resolutions = files.text(file).match(/^\s*"?(?:resolved|resolution|version)\b.*/gm) ?? [];
  return isDeclared || resolutions.some((line) => LOCKED_GIT.test(line))
    ? 'the build of a git dependency'
    : undefined;
}
