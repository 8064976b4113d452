// How a declaration and a term are stored: each is a list of numbers, in the order given here.
// Names are positions in the file's table of names, which is all that the sanitizer has to read.
import type { Term } from '../model/term';

type FieldType =
  'number' | 'use' | 'text' | 'texts' | 'term' | 'terms' | 'declaration' | 'declarations';

type Fields = readonly (readonly [name: string, type: FieldType])[];

/** Every site starts alike, so that those of one name are found without unpacking the rest. */
const SITE: Fields = [
  ['name', 'text'],
  ['use', 'use'],
  ['scope', 'declaration'],
  ['line', 'number'],
];
const CALL: Fields = [
  ['of', 'term'],
  ['arguments', 'terms'],
  ['labels', 'texts'],
  ['typeArguments', 'terms'],
];
const DECLARED: Fields = [['declaration', 'declaration']];
const NAMED: Fields = [['name', 'text']];
const LIST: Fields = [['terms', 'terms']];
const POSITIONED: Fields = [
  ['of', 'term'],
  ['position', 'number'],
];

export const FIELDS: Readonly<Record<Term['op'], Fields>> = {
  name: [...SITE, ['call', 'term'], ['declarations', 'declarations'], ['typeArity', 'number']],
  member: [...SITE, ['of', 'term'], ['call', 'term'], ['typeArity', 'number']],
  injected: SITE,
  loose: SITE,
  call: CALL,
  new: CALL,
  instance: [
    ['of', 'term'],
    ['arguments', 'terms'],
  ],
  builtin: [...NAMED, ['arguments', 'terms']],
  unknown: [],
  nothing: [],
  declared: DECLARED,
  self: DECLARED,
  super: DECLARED,
  class: [['of', 'term']],
  module: NAMED,
  path: NAMED,
  either: LIST,
  both: LIST,
  first: LIST,
  tuple: LIST,
  widest: LIST,
  item: POSITIONED,
  entry: POSITIONED,
  unwrap: [['of', 'term'], ...NAMED],
  expected: POSITIONED,
  parameter: POSITIONED,
};

export const OPS = Object.keys(FIELDS) as Term['op'][];
/** The first ops are those of sites. */
export const SITE_OPS: number = OPS.indexOf('loose') + 1;
export const ARITIES = ['required', 'optional', 'rest'] as const;

/** Terms are numbered from 1. A 0 stands for an absent term or an empty list, and is left out at the end. */
export type Cell = number | number[];

export type DeclarationRow = [
  kind: number,
  name: number,
  flags: number,
  parent: number,
  line: number,
  linesBefore?: number,
  linesAfter?: number,
  type?: number,
  /** Three numbers for each: its name, its type and its arity. */
  parameters?: Cell,
  supertypes?: Cell,
  typeParameters?: Cell,
];

export type Code = [declarations: DeclarationRow[], terms: Cell[][]];

/** One file's declarations and terms. `code` is the JSON of a `Code`. */
export type PackedUnit = { names: string[]; code: string };
