import type { ImportRow } from '../facts';

export interface Found {
  readonly imports: FoundImport[];
  readonly exports: FoundExport[];
}

/** `start` is the offset of the specifier. */
export interface FoundImport extends Pick<ImportRow, 'specifier' | 'kind'> {
  readonly start: number;
  readonly required?: boolean;
}

/** `start` is the offset of the name. */
export interface FoundExport {
  readonly name: string;
  readonly kind: string;
  readonly start: number;
  /** The specifier of an `export *`, which has no name to tell it from the next one. */
  readonly from?: string;
}
