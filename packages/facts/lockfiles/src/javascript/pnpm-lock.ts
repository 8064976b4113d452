import { ok, type Result } from '@codegenie/errors';
import { at, entriesOf, parseYamlDocuments, textOf, type Node } from '@codegenie/parsers';
import type { ReadProblem } from '@codegenie/probe-contract';
import { badShape, textFormat, unknownVersion } from '../format';
import type { Scope } from '../model';
import { LOCKS } from './files';
import type { Entry, LockGraph, Request } from './lock-graph';
import { packagesIn } from './pnpm-packages';

type PnpmRequest = Request & { readonly name: string; readonly specifier?: string };

export type PnpmLock = {
  readonly entries: readonly Entry[];
  readonly importers: readonly string[];
  readonly requests: readonly PnpmRequest[];
  /** Absent where a hook may have changed them. */
  readonly overrides?: readonly (readonly [selector: string, specifier: string])[];
};

const SECTIONS: readonly { section: string; scope: Scope; isTooling?: true }[] = [
  { section: 'dependencies', scope: 'runtime' },
  { section: 'optionalDependencies', scope: 'optional' },
  { section: 'devDependencies', scope: 'dev' },
  { section: 'configDependencies', scope: 'dev', isTooling: true },
  { section: 'packageManagerDependencies', scope: 'dev', isTooling: true },
];

// pnpm writes one document, or two where it locks its own tooling first.
const MOST_DOCUMENTS = 2;

function askedIn(folder: string, importer: Node): (Omit<PnpmRequest, 'index'> & { at: Node })[] {
  return SECTIONS.flatMap(({ section, scope, isTooling }) =>
    entriesOf(at(importer, section)).map(([name, value]) => {
      const specifier = textOf(at(value, 'specifier') ?? at(importer, 'specifiers', name));
      return {
        name,
        scope,
        at: at(value, 'version') ?? value,
        ...(!isTooling && { folder }),
        ...(specifier !== undefined && { specifier }),
      };
    }),
  );
}

function withDocument(lock: PnpmLock, document: Node): Result<PnpmLock, ReadProblem> {
  const version = at(document, 'lockfileVersion');
  if (!version) return badShape('a pnpm lockfile', document.line);
  // 7 was the number of version 9 before its release.
  const major = /^[5679](?=\.|$)/.exec(textOf(version) ?? '')?.[0];
  if (major === undefined) return unknownVersion('5, 6 and 9', version.line);
  const { entries, find, gap } = packagesIn(document, Number(major), lock.entries.length);
  if (gap !== undefined) return badShape('a whole lockfile: a dependency has no entry', gap);
  const listed = at(document, 'importers');
  const importers = listed ? entriesOf(listed) : [['.', document] as const];
  // A hook may rewrite what the manifests ask for, so that the two cannot be compared.
  const isHooked = at(document, 'pnpmfileChecksum') !== undefined;
  const requests = [...lock.requests];
  for (const [folder, importer] of importers) {
    for (const { at: value, specifier, ...asked } of askedIn(folder, importer)) {
      const reference = textOf(value) ?? '';
      if (reference.startsWith('link:')) continue;
      const index = find(asked.name, reference);
      if (index === undefined)
        return badShape('a whole lockfile: a dependency has no entry', value.line);
      requests.push({
        index,
        ...asked,
        ...(specifier !== undefined && !isHooked && { specifier }),
      });
    }
  }
  const overrides = entriesOf(at(document, 'overrides')).map(
    ([selector, value]) => [selector, textOf(value) ?? ''] as const,
  );
  return ok({
    ...(!isHooked && { overrides }),
    entries: [...lock.entries, ...entries],
    importers: importers.map(([folder]) => folder),
    requests,
  });
}

export const pnpmLock = textFormat<PnpmLock>('pnpm-lock', LOCKS['pnpm-lock'], (text) => {
  const parsed = parseYamlDocuments(text);
  if (!parsed.ok) return parsed;
  const extra = parsed.value[MOST_DOCUMENTS];
  if (extra) return badShape('a pnpm lockfile, which has one or two documents', extra.line);
  return parsed.value.reduce<Result<PnpmLock, ReadProblem>>(
    (lock, document) => (lock.ok ? withDocument(lock.value, document) : lock),
    ok({ entries: [], importers: [], requests: [] }),
  );
});

export function pnpmGraph({ entries, importers, requests, overrides }: PnpmLock): LockGraph {
  const known = new Set(importers);
  const resolutions = new Map<string, PnpmRequest | { index: number }>();
  // A folder that is copied in with `file:` has an entry and no importer.
  for (const { folder, dependsOn, optionallyDependsOn = [] } of entries) {
    if (folder === undefined || known.has(folder)) continue;
    for (const index of [...dependsOn, ...optionallyDependsOn])
      resolutions.set(`${folder}\0${entries[index]?.name ?? ''}`, { index });
  }
  for (const request of requests)
    if (request.folder !== undefined)
      resolutions.set(`${request.folder}\0${request.name}`, request);
  return {
    entries,
    requests,
    overrides: overrides && new Map(overrides),
    knows: (folder) => known.has(folder),
    resolve: (folder, { key }) => resolutions.get(`${folder}\0${key}`),
  };
}
