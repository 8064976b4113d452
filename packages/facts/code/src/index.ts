export type { Export, FileRow, ImportRow } from './facts';
export { mapCode, type CodeMap, type MapOptions } from './map/map-code';
export type { Summary } from './map/summary';
export type { Identified, Identify } from './outlining/outline-reader';
