import { CodegenieError, nearest } from '@codegenie/errors';
import { countedLanguageOf, frameworkNames, languageNames } from '@codegenie/probes/names';

const LISTS = {
  framework: { names: frameworkNames, otherwise: 'look for its package instead' },
  language: { names: languageNames, otherwise: "use its name in GitHub's Linguist" },
};

/** The name as the facts spell it. One that they cannot hold would, with `not`, select every repository. */
export function knownName(kind: keyof typeof LISTS, name: string): string {
  const { names, otherwise } = LISTS[kind];
  if (name.includes('*') || names().includes(name.toLowerCase())) return name;
  const meant = kind === 'language' ? countedLanguageOf(name) : undefined;
  if (meant !== undefined) return meant;
  const near = nearest(name, names());
  throw new CodegenieError(
    'BAD_USAGE',
    `codegenie knows no ${kind} "${name}"`,
    near === undefined ? otherwise : `did you mean "${near}"? If not, ${otherwise}`,
  );
}
