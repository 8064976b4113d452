// Where an advisory names a function: a use of it in the code that ships.
import type { AffectedCode } from '@codegenie/advisories';
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { linkOutside } from '@codegenie/code/link';
import type { OutsideReference, Symbols } from '@codegenie/symbols';
import type { Reached } from './finding';
import type { Reaching } from './reach';
import { isGoItself, type Subject } from './subject';

const METHOD = /^(.+)\.([A-Z]\w*)\.(\w+)$/;

/**
 * A package's own source is not here to say what its functions return. So a method is also looked for on
 * the result of a constructor with a customary name, as in `yaml.NewDecoder(r).Decode(v)`.
 */
function spellingsOf(name: string): string[] {
  const [, owner, type = '', method = ''] = METHOD.exec(name) ?? [];
  if (owner === undefined) return [name];
  const constructors = [`New${type}`, 'New', 'Default', `${type}.new`];
  return [name, ...constructors.map((one) => `${owner}.${one}.${method}`)];
}

export function callFinder(
  knowledge: Knowledge,
  symbols: Symbols,
  reaching: Reaching,
): (subject: Subject, code: readonly AffectedCode[]) => Reached['evidence'] {
  const { projects } = factsOf(knowledge, 'build_system');
  const packagesOf = linkOutside({ projects, ...factsOf(knowledge, 'dependencies') });
  const known = new Map<string, OutsideReference[]>();

  function usesOf(name: string): OutsideReference[] {
    const uses =
      known.get(name) ??
      symbols
        .outside(name)
        .filter(({ kind }) => !['import', 'type'].includes(kind))
        .filter((use) => use.name.replaceAll('()', '') === name);
    known.set(name, uses);
    return uses;
  }

  return (subject, code) => {
    const row = reaching.rowOf(subject);
    const isOfSubject = (use: OutsideReference): boolean =>
      isGoItself(subject)
        ? reaching.builds(subject.file, use.file)
        : packagesOf(use).some((one) => one === row);
    for (const name of code.flatMap(({ functions }) => functions)) {
      const use = spellingsOf(name)
        .flatMap(usesOf)
        .find((one) => reaching.ships(one.file, subject) && isOfSubject(one));
      if (use) return { name, file: use.file, line: use.line };
    }
    return undefined;
  };
}
