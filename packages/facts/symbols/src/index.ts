export type { Definition } from './questions/definitions';
export type { Dependency } from './questions/stated-imports';
export type { Certainty } from './resolving/resolution';
export type { StoredSymbols } from './stored/facts';
export { openSymbols } from './symbols';
export type { Callee, OutsideReference, Reference, Relations, Symbols } from './symbols';
