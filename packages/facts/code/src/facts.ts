// The rows of the code map.
import type { Role } from '@codegenie/probe-contract';

export type Export = { name: string; kind: string; line: number };

export type FileRow = {
  file: string;
  language: string;
  role: Role;
  generated: boolean;
  rank: number;
  exports: Export[];
};

export type ImportRow = {
  file: string;
  line: number;
  /** Null if it is computed. */
  specifier: string | null;
  kind: 'static' | 'dynamic' | 'type';
  /** A file or a folder of the repository. */
  target: string | null;
  package: string | null;
  /** A use that needs no import, as of the file's own package or by a whole path. */
  implicit?: true;
};
