// The CycloneDX document that a Maven or Gradle build writes, which stands in for a lock.
import { ok } from '@codegenie/errors';
import { at, itemsOf, parseJson, textOf, textsOf, type Node } from '@codegenie/parsers';
import { textFormat } from '../../format';
import type { LockedPackage } from '../../model';
import { digestsOf, registrySource } from '../../origin';
import { versionLineOf } from '../../version-line';
import { LOCKS } from '../files';

export type Component = LockedPackage & {
  /** Gradle's plugin marks the build's own projects. */
  readonly isProject: boolean;
};

export type Bom = {
  /** What it describes, as `group:artifact`, if it says. */
  readonly subject: string | null;
  /** The positions of what that depends on. */
  readonly direct: readonly number[];
  readonly components: readonly Component[];
};

const CENTRAL = ['repo.maven.apache.org', 'repo1.maven.org'];
/** These read the manifests as we do, so their documents would pass for complete without being so. */
const SCANNERS = /^(?:codegenie|syft|trivy|osv-scanner|scalibr)$/i;

function nameOf(component: Node | undefined): string | undefined {
  const purl = textOf(at(component, 'purl')) ?? '';
  return /^pkg:maven\/([\w.-]+\/[\w.-]+)(?:[@?#]|$)/.exec(purl)?.[1]?.replace('/', ':');
}

function withNested(components: Node | undefined): Node[] {
  return itemsOf(components).flatMap((one) => [one, ...withNested(at(one, 'components'))]);
}

function isByScanner(root: Node): boolean {
  const tools = at(root, 'metadata', 'tools');
  return itemsOf(at(tools, 'components') ?? tools).some((tool) =>
    SCANNERS.test(textOf(at(tool, 'name')) ?? ''),
  );
}

function componentOf(node: Node, dependsOn: number[]): Component {
  const qualifiers = new URLSearchParams(textOf(at(node, 'purl'))?.split('?', 2)[1]);
  // Several licences in a POM are a choice between them.
  const license = itemsOf(at(node, 'licenses'))
    .flatMap((one) =>
      textsOf(at(one, 'expression') ?? at(one, 'license', 'id') ?? at(one, 'license', 'name')),
    )
    .join(' OR ');
  const hashes = itemsOf(at(node, 'hashes')).map(
    (hash) => `${textOf(at(hash, 'alg')) ?? ''}:${textOf(at(hash, 'content')) ?? ''}`,
  );
  return {
    name: nameOf(node) ?? '',
    version: textOf(at(node, 'version')) ?? null,
    line: (at(node, 'name') ?? node).line,
    versionLine: versionLineOf(node),
    dependsOn,
    source: registrySource(qualifiers.get('repository_url') ?? undefined, CENTRAL),
    digests: digestsOf(hashes),
    isProject: qualifiers.has('project_path'),
    ...(license !== '' && { license }),
  };
}

/** Null for any other file of such a name. */
export const cycloneDx = textFormat<Bom | null>('cyclonedx', LOCKS.cyclonedx, (text) => {
  if (!text.includes('CycloneDX')) return ok(null);
  const parsed = parseJson(text);
  if (!parsed.ok) return parsed;
  const root = parsed.value;
  const subject = at(root, 'metadata', 'component');
  const nodes = withNested(at(root, 'components')).filter((node) => nameOf(node) !== undefined);
  if (isByScanner(root) || (nodes.length === 0 && !nameOf(subject))) return ok(null);
  const refOf = (node: Node | undefined): string => textOf(at(node, 'bom-ref')) ?? '';
  const positions = new Map(nodes.map((node, index) => [refOf(node), index]));
  const edges = new Map(
    itemsOf(at(root, 'dependencies')).map((one) => [textOf(at(one, 'ref')), at(one, 'dependsOn')]),
  );
  const needsOf = (node: Node | undefined): number[] =>
    textsOf(edges.get(refOf(node))).flatMap((ref) => positions.get(ref) ?? []);
  return ok({
    subject: nameOf(subject) ?? null,
    direct: needsOf(subject),
    components: nodes.map((node) => componentOf(node, needsOf(node))),
  });
});
