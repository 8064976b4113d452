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
    { name: 'member', type: 'term' },
  ],
  member: [
    ...SITE,
    { name: 'of', type: 'term' },
    { name: 'call', type: 'term' },
    { name: 'typeArity', type: 'number' },
    { name: 'doubt', type: 'number' },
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
  specialized: [{ name: 'of', type: 'term' }, ...NAMED],
  guarded: [
    { name: 'of', type: 'term' },
    { name: 'by', type: 'term' },
  ],
  expected: POSITIONED,
  parameter: POSITIONED,
};

export const OPS = Object.keys(FIELDS) as Term['op'][];
/** The first ops are those of sites. */
export const SITE_OPS: number = OPS.indexOf('loose') + 1;
export const ARITIES = ['required', 'optional', 'rest'] as const;

/** The cells of a declaration. A list of parameters has three numbers for each: its name, type and arity. */
export const Column = {
  kind: 0,
  name: 1,
  lowFlags: 2,
  highFlags: 3,
  parent: 4,
  line: 5,
  linesBefore: 6,
  linesAfter: 7,
  type: 8,
  parameters: 9,
  supertypes: 10,
  typeParameters: 11,
} as const;

export const COLUMNS: number = Object.keys(Column).length;
/** Flags take two cells, so that most files need no cell of over 16 bits. */
export const LOW_FLAG_BITS = 15;
/** The counts of declarations and of terms. */
export const HEADER_CELLS = 2;

/** Those of its definitions, and then all others. A name's number counts through both. */
export type Names = [defined: string[], others: string[]];

/**
 * One file. `code` holds the header, the declarations, the terms and the lists, as `encodeCells` gives them.
 * Terms are numbered from 1, and each is its count of cells and then those. A cell that holds a list has its
 * place among the lists, where it too starts with its length. A 0 stands for an absent term or an empty
 * list, and is left out at the end of a term.
 */
export type PackedUnit = { names: Names; code: string };
