import type { Scheme } from '@codegenie/versions';
import type { Doubt, Place, Versioned, Vulnerabilities } from './common';

export interface Pin extends Place {
  readonly name: string;
  readonly version: string;
}

export interface Build extends Place {
  readonly tool: string;
  readonly name: string | null;
  readonly version: string | null;
  readonly commands: readonly (readonly [purpose: string, command: string])[];
  readonly scripts: readonly (readonly [name: string, command: string])[];
}

/** A Dockerfile, a Compose service, a Kubernetes resource, a chart or a block of Terraform. */
export interface Deployed extends Place {
  readonly kind: string;
  readonly name: string | null;
  readonly images: readonly string[];
  readonly ports: readonly string[];
  /** Such as its user or its version. */
  readonly details: readonly string[];
  /** The `id` of the project that it builds or runs. */
  readonly project?: string;
  /** No path joins the two: it or its image has the project's name. */
  readonly isByName?: true;
}

/** A folder with a manifest or a Dockerfile, or a Compose service that only runs an image. */
export interface Project {
  /** Its folder, or for such a service its file and name. */
  readonly id: string;
  readonly name: string;
  readonly purpose?: string;
  readonly role: string;
  readonly builds: readonly Build[];
  /** Those with the most files first. */
  readonly languages: readonly (readonly [name: string, files: number])[];
  readonly runtimes: readonly Pin[];
  readonly frameworks: readonly string[];
  /** Of the files in its folder, those with the most files first. */
  readonly owners: readonly string[];
  /** Other projects. */
  readonly uses: readonly {
    readonly id: string;
    readonly isDev: boolean;
    /** Nothing declares the link, and this import shows it. */
    readonly importedAt?: Place;
  }[];
}

/** One version of a package in one lock or manifest. */
export interface Copy extends Place, Versioned {
  readonly ecosystem: string;
  readonly name: string;
  readonly version: string | null;
  readonly scope: string;
  readonly role: string;
  readonly direct: boolean | null;
  readonly license?: string;
  readonly source?: string;
  /** Positions among the copies. */
  readonly needs: readonly number[];
  readonly declared: readonly (Place & {
    readonly project: string;
    readonly range: string | null;
  })[];
  /** The first import in each file: its position in `sources`, and the line. */
  readonly importers: readonly (readonly [source: number, line: number])[];
}

export interface Pipeline extends Place {
  readonly name: string;
  readonly provider: string;
  readonly triggers: readonly string[];
  readonly jobs: readonly {
    readonly name: string;
    readonly line: number;
    readonly commands: readonly string[];
    readonly uses: readonly string[];
  }[];
}

export interface ReportData {
  readonly page: 'report';
  readonly name: string;
  readonly purpose?: string;
  readonly commit: string | null;
  /** The largest first. */
  readonly languages: readonly {
    readonly name: string;
    readonly files: number;
    readonly bytes: number;
    readonly lines: number;
  }[];
  readonly projects: readonly Project[];
  readonly copies: readonly Copy[];
  readonly sources: readonly string[];
  /** By ecosystem. `unreadImports` says why finding no importer may prove nothing. */
  readonly ecosystems: Readonly<
    Record<string, { readonly scheme: Scheme; readonly unreadImports?: string } | undefined>
  >;
  readonly locks: readonly (Place & {
    readonly format: string;
    readonly packages: number;
    readonly isInSync: boolean | null;
  })[];
  readonly runtimes: readonly Pin[];
  readonly conflicts: readonly { readonly project: string; readonly pins: readonly Pin[] }[];
  readonly pipelines: readonly Pipeline[];
  readonly deployed: readonly Deployed[];
  readonly owners: readonly { readonly name: string; readonly files: number }[];
  readonly rules: readonly (Place & {
    readonly pattern: string;
    readonly owners: readonly string[];
  })[];
  readonly vulnerabilities: Vulnerabilities;
  readonly doubts: readonly Doubt[];
  /** The topics that those doubts may hide, such as `ci` or `owners`. */
  readonly hidden?: readonly string[];
  readonly warnings: readonly (Partial<Place> & { readonly message: string })[];
}
