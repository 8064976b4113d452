// What the ecosystems with one manifest to a project have in common: its facts, and the way from those to a project.
import { pinnedVersion, type Scheme } from '@codegenie/versions';
import { fileIn, folderOf, resolveIn } from './folders';
import type { Declared, Project, RuntimePin, Scope, Source } from './model';
import { linkedTo } from './project-links';
import type { Repository } from './repository';

export type Request = {
  readonly name: string;
  readonly alias?: string | undefined;
  readonly range: string | null;
  /** Where something other than the range decides it, such as an override. */
  readonly version?: string | null | undefined;
  readonly scope: Scope;
  readonly line: number;
  readonly rangeLine?: number | undefined;
  /** The folder that it comes from, as written. */
  readonly folder?: string | undefined;
  readonly source?: Source | undefined;
  /** A lock need not agree with it: it is under a condition, or overridden. */
  readonly isLoose?: boolean | undefined;
};

export type Manifest = {
  readonly name: string | null;
  readonly version: string | null;
  readonly requests: readonly Request[];
  /** The lines where it takes code to work out which packages are meant. */
  readonly computed?: readonly number[];
  readonly runtimes?: readonly Omit<RuntimePin, 'file'>[];
};

export type Requested = Declared & Pick<Request, 'isLoose'>;

export type ManifestProject = Omit<Project, 'dependencies'> & {
  readonly dependencies: readonly Requested[];
  /** The folders of `dependsOn`, with what each is needed for. */
  readonly links?: readonly { readonly path: string; readonly scope: Scope }[];
};

export function warnOfComputed(
  repository: Repository,
  file: string,
  lines: readonly number[] = [],
): void {
  const [line] = lines;
  if (line === undefined) return;
  const message = 'some of its dependencies are worked out by code that is not run';
  repository.warn({ code: 'COMPUTED_DEPENDENCIES', message, file, line });
}

export function declare(scheme: Scheme, file: string, request: Request): Requested {
  const { name, alias, range, scope, line, rangeLine = line, source, isLoose } = request;
  const { version = pinnedVersion(scheme, range) } = request;
  return {
    name,
    range,
    version,
    scope,
    file,
    line,
    rangeAt: { file, line: rangeLine },
    ...(alias !== undefined && alias !== name && { alias }),
    ...(source && { source }),
    ...(isLoose && { isLoose }),
  };
}

/** A project without commands. It warns of what the manifest computes. */
export function projectOf(
  repository: Repository,
  { file, scheme, tool }: { file: string; scheme: Scheme; tool: string },
  manifest: Manifest,
): ManifestProject {
  const path = folderOf(file);
  const fileName = file.slice(file.lastIndexOf('/') + 1);
  const links = manifest.requests.flatMap(({ folder, scope }) => {
    const target = folder === undefined ? undefined : resolveIn(path, folder);
    return target !== undefined && repository.has(fileIn(target, fileName))
      ? { path: target, scope }
      : [];
  });
  warnOfComputed(repository, file, manifest.computed);
  return {
    path,
    file,
    name: manifest.name,
    version: manifest.version,
    packageManager: tool,
    workspace: null,
    ...linkedTo(links),
    links,
    commands: {},
    scripts: [],
    dependencies: manifest.requests
      .filter(({ folder }) => folder === undefined)
      .map((request) => declare(scheme, file, request)),
    runtimes: (manifest.runtimes ?? []).map((pin) => ({ ...pin, file })),
  };
}
