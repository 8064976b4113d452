import { at, itemsOf, oneOrMany, textOf, type Node } from '@codegenie/parsers';
import type { Origin, Scope, Source } from '../model';
import { digestsOf, registrySource } from '../origin';
import { versionLineOf } from '../version-line';
import { canonicalName } from './names';

export type Edge = {
  readonly name: string;
  /** Tells apart the versions of one name. */
  readonly range: string | null;
  readonly extras: readonly string[];
};

export type NamedEdges = { readonly name: string; readonly edges: readonly Edge[] };

export type Entry = Origin & {
  readonly name: string;
  readonly version: string | null;
  readonly line: number;
  readonly versionLine: number;
  readonly isLocal: boolean;
  readonly isNative: boolean;
  readonly edges: readonly Edge[];
  /** What each extra adds. */
  readonly extras: readonly NamedEdges[];
  /** The lock's own word. */
  readonly scope: Scope | null;
  /** Only uv records these, for local entries: their dev edges, and the names that they asked for. */
  readonly project?: {
    readonly path: string;
    readonly groups: readonly { readonly scope: Scope; readonly edges: readonly Edge[] }[];
    readonly asked: readonly string[];
  };
};

/** What all of Python's locks come down to. */
export type PythonLock = {
  readonly entries: readonly Entry[];
  /** The groups and extras that were locked, where that may be fewer than all. */
  readonly groups: readonly string[] | null;
  /** It was resolved for some platforms only. */
  readonly isPartial: boolean;
};

/** The `[[package]]` tables that have a name, with the fields that all tools spell alike. */
export function packagesIn(
  root: Node,
): [Node, Pick<Entry, 'name' | 'version' | 'line' | 'versionLine'>][] {
  return itemsOf(at(root, 'package')).flatMap((node) => {
    const name = textOf(at(node, 'name'));
    const version = textOf(at(node, 'version')) ?? null;
    const { line } = at(node, 'name') ?? node;
    const versionLine = versionLineOf(node);
    return name ? [[node, { name: canonicalName(name), version, line, versionLine }]] : [];
  });
}

/** A wheel that is not for any platform holds compiled code. */
export function hasNativeWheel(files: Node | undefined): boolean {
  return itemsOf(files).some((item) => {
    const name = textOf(
      at(item, 'file') ?? at(item, 'url') ?? at(item, 'filename') ?? at(item, 'path'),
    );
    return name?.endsWith('.whl') && !name.endsWith('-any.whl');
  });
}

export function indexSource(url: string | undefined): Source | undefined {
  return registrySource(url, ['pypi.org', 'pypi.python.org']);
}

export function hashesIn(...files: (Node | undefined)[]): string[] | undefined {
  return digestsOf(files.flatMap(oneOrMany).map((file) => textOf(at(file, 'hash') ?? file)));
}

/** All of a local entry's edges, each with what its project needs it for. */
export function edgesOf({ edges, extras, project }: Entry): { edge: Edge; scope: Scope }[] {
  const all = (list: readonly Edge[], scope: Scope): { edge: Edge; scope: Scope }[] =>
    list.map((edge) => ({ edge, scope }));
  return [
    ...all(edges, 'runtime'),
    ...extras.flatMap((extra) => all(extra.edges, 'optional')),
    ...(project?.groups ?? []).flatMap((group) => all(group.edges, group.scope)),
  ];
}
