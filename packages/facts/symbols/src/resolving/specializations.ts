// Which specialization of a C++ class template a list of arguments selects.
import { Flag, has, SPECIALIZED, unqualifiedIn, type Declaration } from '../model/declaration';
import { isSite, type Term } from '../model/term';
import { evaluate } from './evaluate';
import { isDeclared } from './meaning';
import { meaningsOf } from './names';
import { unitOf, type Unit } from './unit';
import {
  instanceOf,
  isSameType,
  isTypeParameter,
  NOT_KNOWN,
  type Instance,
  type Value,
} from './value';

type Spelled = Extract<Term, { op: 'specialized' }>;

interface Specialization {
  readonly declaration: Declaration;
  readonly spelling: string;
  readonly arguments: readonly Value[];
}

function specializationsOf(unit: Unit, template: Declaration): Specialization[] {
  const notes = unit.program.namespaces(unit.rules).extensions(unit, template.name + SPECIALIZED);
  return notes.flatMap((note) => {
    const { parent: declaration, type } = note;
    if (!declaration || type?.op !== 'specialized') return [];
    const stated = evaluate(unitOf(note), type.of);
    if (stated.kind !== 'instance' || stated.declaration !== template) return [];
    return { declaration, spelling: type.name, arguments: [...stated.bindings.values()] };
  });
}

/** A name from outside can be an alias, and so can `long` be for `long int`. */
function surelyDiffer(a: Value, b: Value): boolean {
  if (isTypeParameter(a) || isTypeParameter(b)) return false;
  if (a.kind !== 'instance' || b.kind !== 'instance') return false;
  const isPlain = ({ declaration }: Instance): boolean => !has(declaration, Flag.hidden);
  return isPlain(a) && isPlain(b) && !isSameType(a, b);
}

function meantBy(name: string, scope: Declaration): Declaration[] {
  const site = { op: 'name', name, scope, line: 0, use: 'none', call: undefined } as const;
  return meaningsOf(unitOf(scope), { ...site, declarations: [] })
    .filter(isDeclared)
    .flatMap(({ declarations }) => declarations);
}

/** A namespace or a class around the use can give a word another meaning. */
function meansTheSame({ of, name }: Spelled, { declaration }: Specialization): boolean {
  if (of.op !== 'instance' || !isSite(of.of)) return false;
  const { scope } = of.of;
  return unqualifiedIn(name).every((word) => {
    const here = meantBy(word, scope);
    const there = meantBy(word, declaration.parent ?? declaration);
    return here.length + there.length === 0 || here.some((one) => there.includes(one));
  });
}

/** Types lose their pointers and constants their values, so only the same spelling makes a match sure. */
export function specialized(unit: Unit, value: Value, term: Spelled): Value {
  const { program } = unit;
  if (value.kind !== 'instance' || program.isShallow) return value;
  const template = value.declaration;
  // Their arguments can name other specializations, which would lead in circles.
  const gather = (): Specialization[] => program.shallowly(() => specializationsOf(unit, template));
  const all = program.evaluation.once('specializations', template, gather, []);
  if (all.length === 0) return value;
  const given = [...value.bindings.values()];
  const fitting = all.filter(
    (one) => !one.arguments.some((type, at) => surelyDiffer(type, given[at] ?? NOT_KNOWN)),
  );
  const [match, ...twins] = fitting.filter(
    (one) =>
      term.name !== '' &&
      one.spelling === term.name &&
      program.shallowly(() => meansTheSame(term, one)),
  );
  if (match && twins.length === 0) return instanceOf(match.declaration);
  return fitting.length > 0
    ? { ...value, rivals: fitting.map(({ declaration }) => declaration) }
    : value;
}
