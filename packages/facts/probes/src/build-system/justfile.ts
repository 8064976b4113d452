import { ok } from '@codegenie/errors';
import { textReader } from '@codegenie/probe-kit';

const STRING = /'''[^]*?(?:'''|$)|"""[^]*?(?:"""|$)|'[^'\n]*'|"(?:\\.|[^"\\\n])*"/g;
const RECIPE = /^@?([A-Za-z][\w-]*)((?:[ \t][^:]*)?):(?!=)/;
const ALIAS = /^alias[ \t]+([A-Za-z][\w-]*)[ \t]*:=[ \t]*([\w-]+)/;

/** One with a default, or one that takes any number of values, may be left out. */
function needsArgument(parameters: string): boolean {
  const [first = ''] = parameters.trim().split(/\s+/);
  return first !== '' && !first.includes('=') && !first.startsWith('*');
}

/** The public recipes that run without arguments. */
export const justfile = textReader('justfile', (text) => {
  const recipes = new Set<string>();
  const lines = text.replace(STRING, 's').split('\n');
  let isPrivate = false;
  for (const line of lines) {
    const [, name, parameters = ''] = RECIPE.exec(line) ?? [];
    if (name !== undefined && !isPrivate && !needsArgument(parameters)) recipes.add(name);
    // A comment may stand between an attribute and its recipe.
    if (line.startsWith('#')) continue;
    isPrivate = line.startsWith('[') && (isPrivate || /\bprivate\b/.test(line));
  }
  for (const [, alias = '', target = ''] of lines.map((line) => ALIAS.exec(line) ?? [])) {
    if (recipes.has(target)) recipes.add(alias);
  }
  return ok([...recipes]);
});
