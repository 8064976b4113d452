// How a declaration and a term are stored: each is a list of numbers, in the order given here.
// Names are positions in the file's table of names, which is all that the sanitizer has to read.
import type { Term } from '../model/term';

export type FieldType =
  'number' | 'use' | 'text' | 'texts' | 'term' | 'terms' | 'declaration' | 'declarations';

type Fields = readonly { readonly name: string; readonly type: FieldType }[];

/** Every site starts alike, so that those of one name are found without unpacking the rest. */
const SITE: Fields = [
  { name: 'name', type: 'text' },
  { name: 'use', type: 'use' },
  { name: 'scope', type: 'declaration' },
  { name: 'line', type: 'number' },
];
const CALL: Fields = [
  { name: 'of', type: 'term' },
  { name: 'arguments', type: 'terms' },
  { name: 'labels', type: 'texts' },
  { name: 'typeArguments', type: 'terms' },
];
const DECLARED: Fields = [{ name: 'declaration', type: 'declaration' }];
const NAMED: Fields = [{ name: 'name', type: 'text' }];
const LIST: Fields = [{ name: 'terms', type: 'terms' }];
const POSITIONED: Fields = [
  { name: 'of', type: 'term' },
  { name: 'position', type: 'number' },
];

export const FIELDS: Readonly<Record<Term['op'], Fields>> = {
  name: [
    ...SITE,
    { name: 'call', type: 'term' },
    { name: 'declarations', type: 'declarations' },
    { name: 'typeArity', type: 'number' },
  ],
  member: [
    ...SITE,
    { name: 'of', type: 'term' },
    { name: 'call', type: 'term' },
    { name: 'typeArity', type: 'number' },
  ],
  injected: SITE,
  loose: SITE,
  call: CALL,
  new: CALL,
  instance: [
    { name: 'of', type: 'term' },
    { name: 'arguments', type: 'terms' },
  ],
  builtin: [...NAMED, { name: 'arguments', type: 'terms' }],
  unknown: [],
  nothing: [],
  declared: DECLARED,
  self: DECLARED,
  super: DECLARED,
  class: [{ name: 'of', type: 'term' }],
  module: NAMED,
  path: NAMED,
  either: LIST,
  both: LIST,
  first: LIST,
  tuple: LIST,
  widest: LIST,
  item: POSITIONED,
  entry: POSITIONED,
  unwrap: [{ name: 'of', type: 'term' }, ...NAMED],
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

/**
 * The terms are in one list, since a list for each takes twice as long to parse. A term is
 * its count of cells and then those. A cell that holds a list has its place in `lists`, where it
 * too starts with its length.
 */
export type Code = [declarations: DeclarationRow[], terms: number[], lists: number[]];

/** One file's declarations and terms. `code` is the JSON of a `Code`. */
export type PackedUnit = { names: string[]; code: string };
