import { posix } from 'node:path';
import { Flag, has, isType, type Declaration } from '../model/declaration';
import type { Site } from '../model/term';
import { selfOf } from './evaluate';
import { declared, isDeclared, type Meaning } from './meaning';
import { memberOf } from './members';
import { firstFound, type Found } from './scope-lookup';
import type { Unit } from './unit';
import { NOT_KNOWN } from './value';

/** The nearest fixture of this name, other than the one that asks for it. */
export function fixtureFor(unit: Unit, { name, scope }: Site): readonly Meaning[] {
  const isFixture = (one: Declaration): boolean => has(one, Flag.fixture) && one !== scope;
  const among = (meanings: readonly Meaning[]): Found => {
    const found = meanings.filter(isDeclared).flatMap((one) => one.declarations.filter(isFixture));
    return found.length > 0 ? declared(found, 'any') : undefined;
  };
  const inFile = (file: string): Found =>
    unit.program.sourceAt(file) &&
    among(memberOf(unit, { kind: 'module', path: file }, name, 'any'));
  const files = [unit.file];
  for (let folder = unit.file; folder !== '.';)
    files.push(posix.join((folder = posix.dirname(folder)), unit.rules.fixtures ?? ''));
  const type = scope.parent && isType(scope.parent) ? scope.parent : undefined;
  const near =
    (type && among(memberOf(unit, selfOf(type), name, 'any'))) ?? firstFound(files, inFile);
  if (near) return near;
  // A plugin's fixtures reach every test.
  const offered = unit.program.namespaces(unit.rules).shared('', name).filter(isFixture);
  return offered.length > 0
    ? declared(offered, 'any', { isSure: false })
    : [{ kind: 'other', value: NOT_KNOWN }];
}
