// For a language's reader, and for the probe that stores what it builds.
export { Builder, type Place } from './building/builder';
export {
  Flag,
  has,
  isCallable,
  isType,
  OPENED_BY_MACRO,
  SPECIALIZED,
  STAR_LIST,
  unqualifiedIn,
} from './model/declaration';
export type { Declaration, Kind, Parameter } from './model/declaration';
export { sharedFolders } from './model/nearness';
export { BUILD_LOGIC, type Rules } from './model/rules';
export { addArgument, callOf, either, entryOf, instance, isSite, itemOf } from './model/term';
export {
  COMPUTED,
  Doubt,
  nextExpected,
  NOTHING,
  parameterOf,
  SPREAD,
  TRAILING,
  unchecked,
  UNKNOWN,
} from './model/term';
export type { Call, Term, Use } from './model/term';
export type { BatchEntry, FileEntry, LanguageEntry, Link, RowsByFile } from './stored/facts';
export { filterOf } from './stored/name-filter';
export type { ReadFile } from './stored/pack';
