// Where a function is declared apart from its body, and arguments convert in ways that are not followed,
// as in C and C++.
import {
  Flag,
  has,
  isCallable,
  isDefinition,
  isType,
  type Declaration,
} from '../model/declaration';
import { SPREAD, type Call } from '../model/term';
import { namespaceOf } from '../stored/pack';
import { Fit, fitOf } from './conversions';
import { evaluate, parameterTypes } from './evaluate';
import { positionsOf, type Choice } from './overloads';
import { overrides } from './overriding';
import { constructorsOf } from './own-members';
import { childrenNamed, isInLibrary, unitOf, type Unit } from './unit';
import { isSameType, isTypeParameter, NOT_KNOWN, type Value } from './value';

const COMPILED = /\.c(?:c|pp|xx)?$/;

function hasBody(declaration: Declaration): boolean {
  return !has(declaration, Flag.abstract) && declaration.kind !== 'macro';
}

/** Whether no other function can have its name, but the same one for another platform. */
export function ownsItsName(declaration: Declaration): boolean {
  const { file, rules } = unitOf(declaration);
  return rules.withoutOverloads !== undefined && file.endsWith(rules.withoutOverloads);
}

/** Each group has one signature. */
function bySignature(declarations: readonly Declaration[]): Declaration[][] {
  const groups: Declaration[][] = [];
  for (const one of declarations) {
    const group = groups.find(([first]) => first && overrides(one, first));
    if (!group?.push(one)) groups.push([one]);
  }
  return groups;
}

/** Two bodies in one file differ in something that was dropped, such as `const`, or are arms of an `#if`. */
export function isOneFunction(declarations: readonly Declaration[]): boolean {
  if (declarations.some(ownsItsName)) return true;
  const bodies = declarations.filter(hasBody);
  const functions = declarations.filter(({ kind }) => kind !== 'macro');
  return bySignature(functions).length <= 1 && new Set(bodies.map(unitOf)).size === bodies.length;
}

/** A type that another source file defines for itself loses to one in a header. */
function inSight(unit: Unit, declarations: readonly Declaration[]): readonly Declaration[] {
  const isApart = (one: Declaration): boolean =>
    isType(one) && unitOf(one) !== unit && COMPILED.test(unitOf(one).file);
  const others = declarations.filter((one) => !isApart(one));
  return others.some((one) => isType(one) && hasBody(one)) ? others : declarations;
}

/** What only this file has in a namespace. Its functions overload those that other files see. */
export function internalTo(unit: Unit, key: string, name: string): Declaration[] {
  const blocks = unit.program.evaluation.once(
    'blocks',
    unit,
    () => unit.declarations.filter(({ kind }) => kind === 'file' || kind === 'namespace'),
    [],
  );
  return blocks
    .flatMap((block) => {
      const named = childrenNamed(block, name);
      return named.length > 0 && namespaceOf(block) === key ? named : [];
    })
    .filter((one) => isDefinition(one) && !has(one, Flag.shared));
}

/** Programs that are linked apart can each have a function of one name, and a file then means its own. */
export function linkedWith(unit: Unit, namesakes: readonly Declaration[]): readonly Declaration[] {
  const declarations = inSight(unit, namesakes);
  const own = declarations.filter((one) => unitOf(one) === unit && isCallable(one) && hasBody(one));
  const isRival = (one: Declaration): boolean =>
    hasBody(one) &&
    unitOf(one) !== unit &&
    own.some((mine) => ownsItsName(mine) || overrides(mine, one));
  return own.length > 0 ? declarations.filter((one) => !isRival(one)) : declarations;
}

function cannotTake(argument: Value, parameter: Value): boolean {
  const isTyped = argument.kind === 'instance' || argument.kind === 'outside';
  if (!isTyped || parameter.kind !== 'instance' || isInLibrary(parameter.declaration)) return false;
  const converts = constructorsOf(parameter.declaration).declarations.length > 0;
  return !converts && fitOf(argument, parameter) === Fit.no;
}

export function chooseFunction(
  unit: Unit,
  call: Call,
  declarations: readonly Declaration[],
): Choice {
  const all = bySignature(declarations);
  // Only the prototype has the default arguments.
  const counted = all.filter((group) => group.some((one) => positionsOf(call, one)));
  const given =
    counted.length > 1 && !declarations.some(ownsItsName) && !call.labels.includes(SPREAD)
      ? call.arguments.map((term) => evaluate(unit, term))
      : [];
  const having = (test: (argument: Value, parameter: Value) => boolean): Declaration[][] =>
    counted.filter(([first]) => {
      const types = first ? parameterTypes(first) : [];
      return given.every((value, at) => test(value, types[at] ?? NOT_KNOWN));
    });
  const stages = [
    having(
      (value, type) =>
        value.kind !== 'unknown' && !isTypeParameter(type) && isSameType(value, type),
    ),
    having((value, type) => !cannotTake(value, type)),
    counted,
    // A macro among the arguments or the parameters can hide their number.
    all,
  ];
  const chosen = stages.find((groups) => groups.length > 0)?.flat() ?? [];
  return { declarations: chosen, isSure: isOneFunction(chosen) };
}
