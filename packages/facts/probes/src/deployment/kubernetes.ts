import { ok } from '@codegenie/errors';
import {
  at,
  booleanOf,
  entriesOf,
  itemsOf,
  oneOrMany,
  parseYamlDocuments,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { sortedOnce, textReader } from '@codegenie/probe-kit';
import { chartsInSpec, imagesInSpec } from './custom-resources';
import type { Resource } from './facts';

export type WrittenResource = Omit<Resource, 'file' | 'role' | 'patch'>;

/** These tools borrow the look of a manifest for their own settings. */
const NOT_FOR_A_CLUSTER =
  /^(?:skaffold|kustomize\.config\.k8s\.io|kind\.x-k8s\.io|(?:[\w.]+\.)?backstage\.io|kpt\.dev|eksctl\.io)\//;
/** At the start of a line, or anywhere in a document that is written as `{ … }` on one. */
const API_VERSION = /^(?:--- +)?(?:[ {]{0,8}|\{.{0,500}?,[ \t]?)["']?apiVersion["']? *:/m;
export const TEMPLATE_SYNTAX = /\{\{|\{%|<%/;
const PROBES = ['liveness', 'readiness', 'startup'];
const DEEPEST_POD = 10;

/** Argo's templates and Tekton's tasks have containers under names of their own. */
const OTHER_CONTAINERS = ['container', 'script', 'steps', 'stepTemplate', 'sidecars'];

function containersOf(pod: Node): Node[] {
  return [
    ...itemsOf(at(pod, 'initContainers')),
    ...itemsOf(at(pod, 'containers') ?? at(pod, 'containerSet', 'containers')),
    ...OTHER_CONTAINERS.flatMap((key) => oneOrMany(at(pod, key))).filter(
      (one) => textOf(at(one, 'image')) !== undefined,
    ),
  ];
}

/** Wherever a kind keeps them: `spec`, `spec.template.spec`, a CronJob's, or a custom resource's. */
function podsIn(node: Node | undefined, depth = 0): Node[] {
  if (!node || depth > DEEPEST_POD) return [];
  if (at(node, 'containers')?.kind === 'list') return [node];
  const isPod = containersOf(node).length > 0;
  const children = entriesOf(node).filter(([key]) => !isPod || key !== 'containerSet');
  const below = [...children.map(([, child]) => child), ...itemsOf(node)].flatMap((child) =>
    podsIn(child, depth + 1),
  );
  return isPod ? [node, ...below] : below;
}

/** True only if it holds for every container, whose own setting beats its pod's. */
function runsAsNonRoot(pods: readonly Node[]): boolean | null {
  const setting = (node: Node): boolean | undefined =>
    booleanOf(at(node, 'securityContext', 'runAsNonRoot'));
  const settings = pods.flatMap((pod) =>
    containersOf(pod).map((container) => setting(container) ?? setting(pod)),
  );
  return settings.every((one) => one === undefined) ? null : settings.every((one) => one === true);
}

function fieldOfEach(list: Node | undefined, key: string): string[] {
  return itemsOf(list).flatMap((item) => textOf(at(item, key)) ?? []);
}

export function resourcesIn(node: Node): WrittenResource[] {
  const kind = textOf(at(node, 'kind'));
  const apiVersion = textOf(at(node, 'apiVersion'));
  if (kind === undefined || apiVersion === undefined || NOT_FOR_A_CLUSTER.test(apiVersion))
    return [];
  if (kind.endsWith('List') && at(node, 'items'))
    return itemsOf(at(node, 'items')).flatMap(resourcesIn);
  if (!at(node, 'metadata')) return [];
  const pods = kind === 'CustomResourceDefinition' ? [] : podsIn(at(node, 'spec'));
  const containers = pods.flatMap(containersOf);
  const volumes = pods.flatMap((pod) => itemsOf(at(pod, 'volumes')));
  const servicePorts = kind === 'Service' ? fieldOfEach(at(node, 'spec', 'ports'), 'port') : [];
  const isCustom = apiVersion.includes('.') && kind !== 'CustomResourceDefinition';
  const custom = isCustom ? at(node, 'spec') : undefined;
  const charts = chartsInSpec(custom);
  const resource = {
    kind,
    name: textOf(at(node, 'metadata', 'name')) ?? null,
    namespace: textOf(at(node, 'metadata', 'namespace')) ?? null,
    images: sortedOnce([
      ...containers.flatMap((container) => textsOf(at(container, 'image'))),
      ...volumes.flatMap((volume) => textsOf(at(volume, 'image', 'reference'))),
      ...imagesInSpec(custom),
    ]),
    ...(charts.length > 0 && { charts }),
    ports: sortedOnce([
      ...servicePorts,
      ...containers.flatMap((container) => fieldOfEach(at(container, 'ports'), 'containerPort')),
    ]),
    env_names: sortedOnce(
      containers.flatMap((container) => fieldOfEach(at(container, 'env'), 'name')),
    ),
    probes: PROBES.filter((probe) =>
      containers.some((container) => at(container, `${probe}Probe`)),
    ),
    run_as_non_root: runsAsNonRoot(pods),
    line: (at(node, 'metadata', 'name') ?? at(node, 'kind') ?? node).line,
  };
  return [resource];
}

export const kubernetes = textReader<WrittenResource[]>('kubernetes', (text) => {
  // Most YAML is something else, and whether that is well-formed is not our business.
  if (!API_VERSION.test(text) || !/\bkind["']? *:/.test(text)) return ok([]);
  const documents = parseYamlDocuments(text);
  if (documents.ok) return ok(documents.value.flatMap(resourcesIn));
  return documents.problem.code === 'BAD_SYNTAX' && TEMPLATE_SYNTAX.test(text) ? ok([]) : documents;
});
