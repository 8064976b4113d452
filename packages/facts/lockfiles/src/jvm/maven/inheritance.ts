import { depthOf, sortedBy } from '@codegenie/probe-kit';
import { fileIn, folderOf, resolveIn } from '../../folders';
import type { Value } from '../../placeholders';
import type { Repository } from '../../repository';
import { expand } from '../project';
import { pom, type Pom } from './pom';

const MAX_GENERATIONS = 32;

export type PomFile = Pom & { readonly file: string; readonly values: ReadonlyMap<string, Value> };

/** A POM with what it inherits. Maven inherits first and substitutes later, so a child's properties win. */
export interface Module {
  readonly pom: PomFile;
  /** Itself, then its parents in this repository. */
  readonly lineage: readonly PomFile[];
  readonly fill: (text: string | null) => string | undefined;
  readonly lookup: (name: string) => Value | undefined;
}

function withFile(facts: Pom, file: string): PomFile {
  const values = new Map(
    facts.properties.map(({ name, text, line }) => [name, { text, at: { file, line } }]),
  );
  return { ...facts, file, values };
}

/** The POM that a `module` or `relativePath` names, by its folder or by itself. */
export function pomAt(from: string, relative: string): string | undefined {
  const path = resolveIn(folderOf(from), relative.replaceAll('\\', '/'));
  return path === undefined || path.endsWith('.xml') ? path : fileIn(path, 'pom.xml');
}

function modelValue({ group, artifact, version, parent }: Pom, name: string): string | undefined {
  const fields = new Map([
    ['groupId', group ?? parent?.group],
    ['artifactId', artifact],
    ['version', version ?? parent?.version],
    ['parent.groupId', parent?.group],
    ['parent.artifactId', parent?.artifact],
    ['parent.version', parent?.version],
  ]);
  return fields.get(name.replace(/^(project|pom)\./, '')) ?? undefined;
}

function moduleOf(own: PomFile, lineage: readonly PomFile[]): Module {
  function lookup(name: string): Value | undefined {
    const property = lineage.find(({ values }) => values.has(name))?.values.get(name);
    if (property && !name.startsWith('project.')) return property;
    const text = modelValue(own, name);
    return text === undefined ? property : { text };
  }
  const fill = (text: string | null): string | undefined =>
    text === null ? undefined : expand({ text }, lookup)?.text;
  return { pom: own, lineage, lookup, fill };
}

function isParentOf(child: Pom, candidate: PomFile | undefined): candidate is PomFile {
  if (!candidate || !child.parent) return false;
  const { group, artifact, version } = child.parent;
  const actual = modelValue(candidate, 'version') ?? '';
  return (
    (artifact === null || artifact === candidate.artifact) &&
    (group === null || group === modelValue(candidate, 'groupId')) &&
    (version === null || version === actual || /[$,]/.test(version + actual))
  );
}

async function readPoms(repository: Repository): Promise<Map<string, PomFile>> {
  const poms = new Map<string, PomFile>();
  for (const [file, facts] of await repository.readAll(pom)) poms.set(file, withFile(facts, file));
  // A parent or a module may go by another file name. The loop also visits what it adds.
  for (const { file, parent, modules } of poms.values()) {
    for (const relative of [parent?.relativePath ?? '', ...modules]) {
      const path = relative.endsWith('.xml') ? pomAt(file, relative) : undefined;
      if (path === undefined || poms.has(path) || !(await repository.follow(path))) continue;
      const facts = await repository.read(pom, path);
      if (facts) poms.set(path, withFile(facts, path));
    }
  }
  return poms;
}

/** An empty `relativePath` turns this search off. */
function atParentPath(
  poms: ReadonlyMap<string, PomFile>,
  { file, parent }: PomFile,
): PomFile | undefined {
  return parent?.relativePath ? poms.get(pomAt(file, parent.relativePath) ?? '') : undefined;
}

/** Since Maven 4, a parent that its path leads to need not be named. */
function nameParents(poms: Map<string, PomFile>): void {
  for (const own of sortedBy(poms.values(), ({ file }) => [depthOf(file)])) {
    const { parent } = own;
    const above = atParentPath(poms, own);
    if (parent?.version !== null || !isParentOf(own, above)) continue;
    const group = modelValue(above, 'groupId') ?? null;
    const version = modelValue(above, 'version') ?? null;
    poms.set(own.file, { ...own, parent: { ...parent, group, artifact: above.artifact, version } });
  }
}

export async function readModules(repository: Repository): Promise<Module[]> {
  const poms = await readPoms(repository);
  nameParents(poms);
  const byCoordinates = new Map<string, PomFile>();
  for (const one of [...poms.values()].reverse()) {
    const name = `${modelValue(one, 'groupId') ?? ''}:${one.artifact ?? ''}`;
    byCoordinates.set(name, one).set(`${name}:${modelValue(one, 'version') ?? ''}`, one);
  }
  function parentOf(child: PomFile): PomFile | undefined {
    if (!child.parent) return undefined;
    const { group, artifact, version } = child.parent;
    const name = `${group ?? ''}:${artifact ?? ''}`;
    return [
      atParentPath(poms, child),
      byCoordinates.get(`${name}:${version ?? ''}`),
      byCoordinates.get(name),
    ].find((candidate) => isParentOf(child, candidate));
  }
  return Array.from(poms.values(), (own) => {
    const lineage = new Set([own]);
    for (const last of lineage)
      if (lineage.size < MAX_GENERATIONS) lineage.add(parentOf(last) ?? last);
    return moduleOf(own, [...lineage]);
  });
}
