import type { Repository } from './repository';

export type { EcosystemName } from './ecosystems';

export type Scope = 'runtime' | 'optional' | 'dev';

export type Evidence = { readonly file: string; readonly line: number };

/** A third-party package that a project asks for. One in this repository goes in `dependsOn` instead. */
export type Declared = Evidence & {
  /** The real name, in its ecosystem's canonical form. */
  readonly name: string;
  /** The name that the project calls it by, if that is another. */
  readonly alias?: string;
  /** As written, or null where nothing is. */
  readonly range: string | null;
  /** Only where the range pins one version exactly. */
  readonly version: string | null;
  readonly scope: Scope;
  /** False where the manifest itself lists it as transitive, and null where it cannot be told. */
  readonly direct?: false | null;
  /** Where the manifest itself pins its files, as pip's `--hash` does. */
  readonly digests?: readonly string[] | undefined;
  /** A lock may lack it and still be in sync, as with a peer dependency. */
  readonly mayBeUnlocked?: boolean;
  /** Where to cite it without a lock, if not here: another line with its name, such as a catalog's. */
  readonly namedAt?: Evidence;
  /** The line that spells `range`, if it may be another than this. */
  readonly rangeAt?: Evidence | undefined;
  /** Where the manifest says that it comes from. A lock's word beats this. */
  readonly source?: Source | undefined;
};

export type CommandName = 'install' | 'build' | 'test' | 'lint' | 'start';

/** As typed in the project's folder. */
export type Commands = { readonly [name in CommandName]?: string };

export type RuntimePin = Evidence & {
  /** `node`, `python`, `go`, `java`, `rust`, `ruby`, `php`, `dotnet` and so on. */
  readonly name: string;
  /** As written. */
  readonly version: string;
  /** The version is only a floor or a target, like go.mod's `go` or Java's `release`: newer ones do too. */
  readonly isMinimum?: boolean;
};

/** A framework that is plain to see without being a dependency: a marker file, a plugin, a parent, an SDK. */
export type Marker = Evidence & { readonly name: string; readonly kind: string };

/** A parent, a BOM, a plugin or an SDK from outside. It is no dependency, but sets the versions of many. */
export type Foundation = Evidence & { readonly name: string; readonly version: string };

export type Project = {
  /** Its folder, or `.` for the root. */
  readonly path: string;
  /** Its main manifest. */
  readonly file: string;
  readonly name: string | null;
  readonly version: string | null;
  /** What its manifest says that it is for. */
  readonly description?: string | null;
  readonly packageManager: string | null;
  /** The package manager that its own manifest asks for, if it gives a version. */
  readonly managerPin?: Evidence & { readonly name: string; readonly version: string };
  /** The folder of the workspace root that lists it. */
  readonly workspace: string | null;
  /** The folders of the projects in this repository that it depends on. */
  readonly dependsOn: readonly string[];
  /** Those of them that only development needs, where the manifest tells. */
  readonly devDependsOn?: readonly string[];
  /** Those that the project spells out, and its install. They beat a Makefile's targets. */
  readonly commands: Commands;
  /** Those that its tool offers any project, such as `go test ./...`. A Makefile's targets beat them. */
  readonly conventionalCommands?: Commands;
  readonly scripts: readonly { readonly name: string; readonly command: string }[];
  readonly dependencies: readonly Declared[];
  readonly runtimes: readonly RuntimePin[];
  readonly markers?: readonly Marker[];
  readonly buildsOn?: readonly Foundation[];
  /** Folder → command, for the projects of other ecosystems that only its tool can build. */
  readonly builds?: Readonly<Record<string, string>>;
};

/** Where a package comes from, if not from its ecosystem's public registry. Make one with `origin.ts`. */
export type Source = {
  readonly kind: 'registry' | 'git' | 'archive';
  /** Without credentials. An archive in the repository has a path instead. */
  readonly url: string;
  /** The commit that is locked, or else the branch or tag. */
  readonly revision?: string;
};

/** What a lock says of the code behind a name and version. */
export type Origin = {
  readonly source?: Source | undefined;
  /** One for each file that is locked, as `sha256:<hex>`. Make them with `digestsOf`. */
  readonly digests?: readonly string[] | undefined;
  /** Undefined where the lock's format does not record it. */
  readonly hasInstallScript?: boolean | undefined;
  /** Those that its classes are in. */
  readonly namespaces?: readonly string[] | undefined;
};

/** One third-party entry of a lock. Entries of one name and version are merged later. */
export type LockedPackage = Origin & {
  readonly name: string;
  readonly version: string | null;
  readonly line: number;
  /** The line that spells `version`, if it may be another than `line`. */
  readonly versionLine?: number;
  /** Positions in the lock's list of packages. */
  readonly dependsOn: readonly number[];
  /** Likewise, for what it can do without. */
  readonly optionallyDependsOn?: readonly number[];
  /** Only where the lock itself says so. */
  readonly scope?: Scope;
  readonly native?: boolean;
  readonly license?: string;
};

/** A lockfile, tied to the projects that it covers. */
export interface Lock {
  readonly file: string;
  /** The id of its format. */
  readonly format: string;
  readonly packages: readonly LockedPackage[];
  readonly projects: readonly Project[];
  /** The positions of the packages that a declaration resolves to: usually one, and none if the lock lacks it. */
  find(declared: Declared, project: Project): readonly number[];
  /** False for what the lock was never meant to hold, such as a file of requirements beside it. That is cited in its manifest. */
  covers?(declared: Declared, project: Project): boolean;
  /** Whether what `find` gave was locked for another range than the manifest now asks for. */
  isOutdated?(declared: Declared, project: Project): boolean;
  /** It was surely made without one of the overrides or patches that are now asked for. */
  readonly lacksOverride?: boolean;
  /** What the lock itself says is needed, beyond the projects' declarations. `direct` marks it as such. */
  readonly roots?: readonly {
    readonly index: number;
    readonly scope: Scope | 'unknown';
    readonly direct?: boolean;
  }[];
}

/** The two questions that each ecosystem answers. Finding projects reads no lock, so that it stays cheap. */
export interface Reader<Found extends Project = Project> {
  findProjects(repository: Repository): Promise<readonly Found[]>;
  findLocks(repository: Repository, projects: readonly Found[]): Promise<readonly Lock[]>;
  /** For an ecosystem that keeps digests in a file that is no lock. */
  findDigests?(
    repository: Repository,
    projects: readonly Found[],
  ): Promise<ReadonlyMap<Declared, readonly string[]>>;
}

/** It runs after its ecosystem's reader, and is given all the projects that have been found. */
export interface AddOnReader {
  /** Gives back `others` too. One that it adds to keeps its `file`. */
  findProjects?(repository: Repository, others: readonly Project[]): Promise<readonly Project[]>;
  findLocks?(repository: Repository, projects: readonly Project[]): Promise<readonly Lock[]>;
}
