// The dependencies that a file spells out: its imports, and the qualified names that may be a package's.
import type { Site, Term } from '../model/term';
import { evaluate } from '../resolving/evaluate';
import { isDeclared } from '../resolving/meaning';
import { meaningsOf } from '../resolving/names';
import { isInLibrary, type Unit } from '../resolving/unit';

export interface Dependency {
  readonly file: string;
  readonly line: number;
  /**
   * An `import` loads a file, and an `open` brings in a name from outside. A `use` names a definition
   * in `target`. A `mention` is a name that may be a package's, or may be the language's own.
   */
  readonly kind: 'import' | 'open' | 'use' | 'mention';
  /** An import's specifier, which is null if it is computed; or else a dotted name. */
  readonly name: string | null;
  readonly target: string | null;
  readonly package: string | null;
}

function dottedOf(term: Term): string | undefined {
  if (term.op === 'name' || term.op === 'path') return term.name;
  const before = term.op === 'member' ? dottedOf(term.of) : undefined;
  return before === undefined || term.op !== 'member'
    ? undefined
    : [before, term.name].filter(Boolean).join('.');
}

export function importsOf(unit: Unit): Dependency[] {
  const { file } = unit;
  return unit.declarations.flatMap(({ kind, line, type }): Dependency[] => {
    if (kind !== 'import' || !type) return [];
    const row = { file, line, target: null, package: null };
    if (type.op === 'unknown') return [{ ...row, kind: 'import', name: null }];
    if (type.op === 'module') {
      const { target = null, package: root = null } =
        unit.links().find(({ specifier }) => specifier === type.name) ?? {};
      return [{ file, line, kind: 'import', name: type.name, target, package: root }];
    }
    const name = dottedOf(type);
    const value = evaluate(unit, type);
    const isRead =
      'use' in type &&
      meaningsOf(unit, type).some((one) => isDeclared(one) && !one.declarations.every(isInLibrary));
    if (name === undefined || isRead) return [];
    // A repository can add to a package's namespace.
    return [{ ...row, kind: value.kind === 'outside' ? 'open' : 'mention', name }];
  });
}

/** The whole of each qualified name that starts with a capital, and with none of the repository's. */
export function mentionsIn(
  unit: Unit,
  sites: readonly Site[],
  own: ReadonlyMap<string, unknown>,
): Dependency[] {
  const qualifiers = new Set(sites.map((site) => (site.op === 'member' ? site.of : undefined)));
  const lines = new Map<string, number>();
  for (const site of sites) {
    const whole = site.use === 'import' || qualifiers.has(site) ? undefined : dottedOf(site);
    const name = whole?.replace(/\.[^A-Z][^.]*$/, '');
    const [root = ''] = name?.split('.', 1) ?? [];
    if (name === undefined || !/^[A-Z]/.test(root) || own.has(root)) continue;
    lines.set(name, Math.min(site.line, lines.get(name) ?? Infinity));
  }
  return Array.from(lines, ([name, line]) => ({
    file: unit.file,
    line,
    kind: 'mention',
    name,
    target: null,
    package: null,
  }));
}

function moduleUnder(term: Term | undefined): string | undefined {
  if (term?.op === 'module') return term.name;
  return term && 'of' in term ? moduleUnder(term.of) : undefined;
}

/** What it imports, in a language whose imports name files. */
export function linksOf(unit: Unit): Dependency[] {
  const naming = [
    ...unit.declarations.map(({ line, type }) => ({ line, module: moduleUnder(type) })),
    ...unit.sites().map((site) => ({ line: site.line, module: moduleUnder(site) })),
  ];
  const lines = new Map<string, number>();
  for (const { line, module } of naming)
    if (module !== undefined) lines.set(module, Math.min(line, lines.get(module) ?? Infinity));
  return unit.links().flatMap(({ specifier: name, target, package: root }): Dependency | [] => {
    // In Python's `from a import b`, only `a` is named, though `a.b` may be a file.
    const line = [name, name.replace(/\.[^.]*$/, ''), name.replace(/[^.]*$/, '')]
      .map((module) => lines.get(module))
      .find((one) => one !== undefined);
    return target === null && root === null
      ? []
      : { file: unit.file, line: line ?? 1, kind: 'import', name, target, package: root };
  });
}
