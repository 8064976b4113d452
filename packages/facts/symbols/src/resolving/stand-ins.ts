// An extension function is declared twice: as the static function that it is, and as a member of the
// type that it extends. That member is its stand-in, and a use of either is a use of the function.
import { Flag, has, madeFor, type Declaration } from '../model/declaration';
import { containersOf } from './hierarchy';
import { declared, isDeclared } from './meaning';
import { childrenNamed, childrenOf, unitOf, type Unit } from './unit';

/** Itself, unless it is a stand-in. */
export function originalOf(declaration: Declaration): Declaration {
  return madeFor(declaration, Flag.standIn) ?? declaration;
}

export function standInFor(original: Declaration): Declaration | undefined {
  if (!has(original, Flag.static)) return undefined;
  return unitOf(original).declarations.find(
    (one) => one !== original && originalOf(one) === original,
  );
}

/** The whole path of each import. That of `import shop.*` ends in its star. */
function importsOf(unit: Unit): ReadonlySet<string> {
  const gather = (): Set<string> =>
    new Set(
      childrenOf(unit.root).flatMap(({ kind, name, type }) =>
        kind === 'import' && type?.op === 'member' && type.of.op === 'path'
          ? [type.of.name, type.name, name === '*' ? name : ''].filter(Boolean).join('.')
          : [],
      ),
    );
  return unit.program.evaluation.once('imports', unit, gather, new Set<string>());
}

/** One that a class declares is not judged, since any receiver around the use can bring it. */
function isInScope(unit: Unit, extension: Declaration): boolean {
  const { root, file } = unitOf(extension);
  if (!unit.rules.importsExtensions || file === '' || extension.parent !== root) return true;
  if (root.name === unit.root.name || unit.rules.opens?.includes(root.name.split('.', 1).join()))
    return true;
  const imports = importsOf(unit);
  const prefix = root.name === '' ? '' : `${root.name}.`;
  return imports.has(prefix + extension.name) || imports.has(`${prefix}*`);
}

/** The name that an extension has where it is declared, if the file imports it as this one. */
export function nameBehind(unit: Unit, alias: string): string | undefined {
  const [{ kind, type } = {}] = unit.rules.importsExtensions ? childrenNamed(unit.root, alias) : [];
  return kind === 'import' && type?.op === 'member' && type.name !== alias ? type.name : undefined;
}

/** Whether the file imports this extension as `alias`. */
export function isImportedAs(unit: Unit, extension: Declaration, alias: string): boolean {
  const original = originalOf(extension);
  const { root } = unitOf(original);
  return (
    original.parent === root &&
    childrenNamed(unit.root, alias).some(
      ({ kind, type }) =>
        kind === 'import' &&
        type?.op === 'member' &&
        type.name === original.name &&
        type.of.op === 'path' &&
        type.of.name === root.name,
    )
  );
}

/**
 * An import by name beats the file's own package and any `*`. If it is from outside, it may be an
 * extension for the same receiver.
 */
export function mayLoseToImport(unit: Unit, member: Declaration, name: string): boolean {
  if (!unit.rules.importsExtensions || !has(member, Flag.standIn)) return false;
  if (originalOf(member).parent?.kind !== 'file' || isImportedAs(unit, member, name)) return false;
  return childrenNamed(unit.root, name).some(
    (one) => one.kind === 'import' && !declared([one], 'any').some(isDeclared),
  );
}

/** An extension function is no member to other languages. A private one is a member only in the files of its class. */
export function isInReach(unit: Unit, member: Declaration): boolean {
  if (!has(member, Flag.standIn)) return true;
  const home = unitOf(member);
  if (has(member, Flag.exported))
    return home.language === unit.language && isInScope(unit, originalOf(member));
  const { parent = home.root } = originalOf(member);
  const parts = has(parent, Flag.open) ? containersOf(parent) : [parent];
  return parts.some((part) => unitOf(part) === unit);
}

/** For two of one signature: whether they are one function, written once for each platform. */
export function areVariants(a: Declaration, b: Declaration): boolean {
  if (!has(a, Flag.standIn) && !has(b, Flag.standIn)) return true;
  return unitOf(a) !== unitOf(b) && originalOf(a).parent?.name === originalOf(b).parent?.name;
}
