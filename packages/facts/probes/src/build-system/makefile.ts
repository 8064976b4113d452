import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';

/** Names with a dot, a slash, `%` or `$` are files and patterns, not something to type. */
const TASK_NAME = /^[A-Za-z][\w-]*$/;
const DEFINE = /^(?:(?:export|override)\s+)*define\s/;
const DIRECTIVE =
  /^(?:export|unexport|override|vpath|-?include|ifn?eq|ifn?def|else)\b(?![\w-]*\s*:)/;

function targetsOn(line: string): string[] {
  const colon = line.indexOf(':');
  if (colon < 0 || line.startsWith('\t') || DIRECTIVE.test(line.trimStart())) return [];
  const targets = line.slice(0, colon);
  const rest = line.slice(colon);
  // `A := b`, `A = b:c` and `target: VARIABLE = value` make no rule.
  const isAssignment =
    /[=#(]/.test(targets) ||
    /^:{1,3}=/.test(rest) ||
    /^:\s*(?:(?:export|override|private)\s+)*[\w.-]+\s*[:?+!]{0,2}=/.test(rest);
  return isAssignment ? [] : targets.split(/\s+/).filter((name) => TASK_NAME.test(name));
}

/** The targets that a person would type after `make`. */
export const makefile = textReader('makefile', (text) => {
  const targets = new Set<string>();
  let definitions = 0;
  for (const line of text.replaceAll('\\\n', ' ').split('\n')) {
    if (DEFINE.test(line.trimStart())) definitions += 1;
    else if (definitions > 0) definitions -= /^\s*endef\b/.test(line) ? 1 : 0;
    else for (const target of targetsOn(line)) targets.add(target);
  }
  targets.delete('FORCE');
  return ok([...targets]);
});
