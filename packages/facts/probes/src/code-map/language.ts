import type { Result } from '@codegenie/errors';
import type { Diagnostic, ProbeFiles, ReadProblem } from '@codegenie/probe-contract';
import type { Export, ImportRow } from './facts';

/** What one file says of itself. It is remembered by content, so it is JSON and knows no path. */
export type Outline = { readonly exports: Export[] };

export interface Sources<Found extends Outline> {
  readonly files: ProbeFiles;
  /** Every file of the language that was outlined, by path. */
  readonly outlines: ReadonlyMap<string, Found>;
  readonly warnings: Diagnostic[];
}

export interface Thread<Found extends Outline = Outline> {
  readonly outline: SourceLanguage<Found>['outline'];
  /** Says that all is sent, and helps with what is left. */
  share(): Promise<void>;
  close(): Promise<void>;
}

export interface SourceLanguage<Found extends Outline = Outline> {
  readonly id: string;
  /** What `language_detection` calls its files. A `.ts` file that is really XML is none of them. */
  readonly names: readonly string[];
  readonly sources: readonly string[];
  /** `extension` has its dot, and is `.d.ts` or the like for a declaration file. */
  outline(
    text: string,
    extension: string,
  ): Result<Found, ReadProblem> | Promise<Result<Found, ReadProblem>>;
  /** For a language that is slow enough to outline on another thread. */
  startThread?(): Promise<Thread<Found>>;
  /** The imports of all outlined files, each resolved as the language would. */
  resolve(sources: Sources<Found>): ImportRow[] | Promise<ImportRow[]>;
}
