// The questions that can be asked of a repository's symbols. Answers are plain rows, in a fixed order.
import { compareText, type JsonValue } from '@codegenie/probe-contract';
import { isDefinition, type Declaration } from './model/declaration';
import { USES } from './model/term';
import { calleeFinder } from './questions/callees';
import {
  definitionsIn,
  describe,
  distinct,
  findNamed,
  holderOf,
  type Definition,
} from './questions/definitions';
import { generatedFrom } from './questions/generated';
import { dependencyFinder, exportsOf } from './questions/dependencies';
import { indirectUsesOf } from './questions/indirect-uses';
import { leftoversOf } from './questions/leftovers';
import { likeliestFirst } from './questions/likeliest';
import { outsideReferences, referencesTo, type Found } from './questions/references';
import { relationsOf } from './questions/relations';
import { surfaceOf } from './questions/surface';
import { templateUsesOf } from './questions/template-uses';
import { mayBeCalledUnseen } from './questions/unseen-calls';
import { linksOf, type Dependency } from './questions/stated-imports';
import { Program } from './resolving/program';
import type { Certainty } from './resolving/resolution';
import { isSetAside, type Unit } from './resolving/unit';
import type { StoredSymbols } from './stored/facts';

export interface Reference {
  readonly file: string;
  /** That of the name. */
  readonly line: number;
  readonly kind: Found['kind'];
  readonly certainty: Certainty;
  /** The definition that holds it. At the top of a file there is none. */
  readonly within: Definition | undefined;
}

export interface OutsideReference extends Reference {
  /** Such as `lodash.merge` or `net/http.Client.Do`. */
  readonly name: string;
  /** As the code map calls it, where the import says so. */
  readonly package: string | null;
  readonly language: string;
}

export interface Callee {
  /** A name stands for something from outside, or for a call that could not be resolved. */
  readonly callee: Definition | string;
  /** That of the call, in the caller's file. */
  readonly line: number;
  readonly certainty: Certainty;
}

export interface Relations {
  /** What it extends, implements or overrides. A name stands for something from outside. */
  readonly above: readonly (Definition | string)[];
  /** What extends, implements or overrides it. */
  readonly below: readonly Definition[];
}

export interface Symbols {
  /** The files that were read, sorted. Templates are left out, since they define nothing. */
  readonly files: readonly string[];
  /** By `name` or `Type.name`. A function's signatures, or its variants, count as one. */
  named(name: string, file?: string): Definition[];
  /** Whether two are variants or signatures of one definition. */
  isSame(a: Definition, b: Definition): boolean;
  /** The files in which this word is a name. */
  mentioning(name: string): string[];
  /** In the order of the source. */
  definedIn(file: string): Definition[];
  /** The definition around this one. */
  parentOf(definition: Definition): Definition | undefined;
  /** Every name that is defined. This opens every file. */
  names(): Set<string>;
  /** The exact ones by place, and then the possible ones, likeliest first. */
  references(definition: Definition): Reference[];
  /** The uses of something from outside the repository, by the end of its qualified name. */
  outside(name: string): OutsideReference[];
  /** The uses of a name that lead to no definition, as after a rename. With `type`, those that may be of its member. */
  unresolved(name: string, type?: string): Reference[];
  /** Whether a language or a framework may call it by itself, which `references` cannot list. */
  mayBeCalledUnseen(definition: Definition): boolean;
  callees(definition: Definition): Callee[];
  relations(definition: Definition): Relations;
  /** What other files can name in it, in the order of the source. */
  exportedBy(file: string): Definition[];
  /**
   * What these files depend on, in the languages whose files share namespaces. It changes only with
   * their own text, or with the `surfaceOf` some file.
   */
  dependenciesOf(files: readonly string[]): Dependency[];
  /** What the fixtures and the vendored files that were read import. The code map has no rows for them. */
  importsOfSetAside(): Dependency[];
  /** All of these files that can bear on what a name means in another. It is only for comparing. */
  surfaceOf(files: readonly string[]): JsonValue;
}

/** One for each line. The surest stands, and then a call before any other use. */
function inOrder<Row extends Reference>(rows: Row[]): Row[] {
  const order = (a: Row, b: Row): number => compareText(a.file, b.file) || a.line - b.line;
  const rank = ({ kind }: Row): number => USES.indexOf(kind);
  return rows
    .sort((a, b) => order(a, b) || compareText(a.certainty, b.certainty) || rank(a) - rank(b))
    .filter((row, at) => at === 0 || order(rows[at - 1] ?? row, row) !== 0);
}

export function openSymbols(stored: StoredSymbols): Symbols {
  const program = new Program(stored);
  const definitions = new Map<Declaration, Definition>();
  const declarations = new Map<Definition, Declaration>();
  const calleesOf = calleeFinder();
  const dependenciesOf = dependencyFinder(program);
  const unitsAt = (files: readonly string[]): Unit[] =>
    files.flatMap((file) => program.sourceAt(file)?.load() ?? []);

  function rowOf(declaration: Declaration): Definition {
    const definition = definitions.get(declaration) ?? describe(declaration);
    definitions.set(declaration, definition);
    declarations.set(definition, declaration);
    return definition;
  }

  function behind(definition: Definition): Declaration {
    const declaration = declarations.get(definition);
    if (!declaration) throw new TypeError('this definition was not given by these symbols');
    return declaration;
  }

  function holderRowOf(scope: Declaration | undefined): Definition | undefined {
    const holder = scope && holderOf(scope);
    return holder && rowOf(holder);
  }

  function referenceOf({ unit, site, kind, certainty }: Found): Reference {
    return { file: unit.file, line: site.line, kind, certainty, within: holderRowOf(site.scope) };
  }

  const byLine = (some: readonly Declaration[]): Definition[] =>
    some.map(rowOf).sort((a, b) => a.line - b.line);
  const shown = (one: Declaration | string): Definition | string =>
    typeof one === 'string' ? one : rowOf(one);

  return {
    files: program.sources.map(({ file }) => file).sort(),
    named: (name, file) => distinct(findNamed(program, name, file)).map(rowOf),
    isSame: (a, b) => distinct([behind(a), behind(b)]).length === 1 || a === b,
    mentioning: (name) => program.naming(name).map(({ file }) => file),
    definedIn: (file) => byLine(unitsAt([file]).flatMap(definitionsIn)),
    parentOf: (definition) => holderRowOf(behind(definition).parent),
    names: () =>
      new Set(program.sources.flatMap((one) => definitionsIn(one.load()).map(({ name }) => name))),
    references(definition): Reference[] {
      const target = behind(definition);
      const found = [target, ...generatedFrom(target)].flatMap((one) => [
        ...referencesTo(one),
        ...templateUsesOf(one),
      ]);
      const all = [...found, ...indirectUsesOf(target, found)];
      return likeliestFirst(target, inOrder(all.map(referenceOf)));
    },
    outside(name): OutsideReference[] {
      const parts = [name, name.slice(name.lastIndexOf('.') + 1)];
      const sources = new Set(parts.flatMap((part) => program.naming(part)));
      const units = Array.from(sources, (source) => source.load());
      return inOrder(
        outsideReferences(units, name).map((found) => ({
          ...referenceOf(found),
          name: found.outside?.name ?? name,
          package: found.outside?.package ?? null,
          language: found.unit.language,
        })),
      );
    },
    unresolved: (name, type) => inOrder(leftoversOf(program, name, type).map(referenceOf)),
    mayBeCalledUnseen: (definition) => mayBeCalledUnseen(behind(definition)),
    callees: (definition) =>
      calleesOf(behind(definition)).map(({ site, callee, certainty }) => ({
        callee: shown(callee),
        line: site.line,
        certainty,
      })),
    exportedBy: (file) => byLine(unitsAt([file]).flatMap(exportsOf)),
    dependenciesOf(files): Dependency[] {
      // In circular code, what is worked out can depend on what was asked before.
      program.evaluation.forget();
      return unitsAt(files)
        .filter(({ rules }) => rules.sharing === 'namespace')
        .flatMap(dependenciesOf);
    },
    importsOfSetAside: () =>
      program.sources
        .filter(isSetAside)
        .filter(({ rules }) => rules.sharing !== 'namespace')
        .flatMap((source) => linksOf(source.load())),
    surfaceOf: (files) => unitsAt(files).map(surfaceOf),
    relations(definition): Relations {
      const { above, below } = relationsOf(behind(definition));
      const named = below.map((one) => (isDefinition(one) ? one : holderOf(one)));
      return {
        above: above.map(shown),
        below: [...new Set(named)].flatMap((one) => (one ? rowOf(one) : [])),
      };
    },
  };
}
