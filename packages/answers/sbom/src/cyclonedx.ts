import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import type { JsonObject } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probes/facts';
import type { Inventory, Part } from './inventory';
import type { License } from './license';
import { ROOT } from './links';
import { NEWER_IDS } from './newer-licenses';
import { locationOf, type Source } from './origin';
import type { Stamp } from './stamp';

const SCOPES = { runtime: 'required', optional: 'optional', dev: 'excluded' } as const;
/** The schema's limit. */
const LONGEST_VERSION = 1024;

function versionOf(version: string | null): JsonObject {
  return version && version.length <= LONGEST_VERSION ? { version } : {};
}

function nameOf({ ecosystem, name }: Part): JsonObject {
  // A project that only has a Makefile is of no ecosystem.
  const rules = ECOSYSTEMS.find(({ id }) => id === ecosystem);
  return rules?.splitName?.(name) ?? { name };
}

function licenseChoice({ kind, value }: License): JsonObject {
  const acknowledgement = 'declared';
  if (kind === 'expression' || NEWER_IDS.has(value)) return { expression: value, acknowledgement };
  return { license: { [kind === 'id' ? 'id' : 'name']: value, acknowledgement } };
}

function referenceTo(source: Source): JsonObject {
  return { type: source.kind === 'git' ? 'vcs' : 'distribution', url: locationOf(source) };
}

function componentOf(part: Part): JsonObject {
  const { ref, purl, scope, role, license, places, hashes, sources } = part;
  return {
    type: purl === null ? 'application' : 'library',
    'bom-ref': ref,
    ...nameOf(part),
    ...versionOf(part.version),
    ...(scope !== 'unknown' && { scope: SCOPES[scope] }),
    ...(hashes.length > 0 && {
      hashes: hashes.map(({ algorithm, hex }) => ({ alg: algorithm, content: hex })),
    }),
    ...(license && { licenses: [licenseChoice(license)] }),
    ...(purl !== null && { purl }),
    ...(sources.length > 0 && { externalReferences: sources.map(referenceTo) }),
    ...(role !== 'main' && { properties: [{ name: 'codegenie:role', value: role }] }),
    evidence: { occurrences: places.map(({ file, ...line }) => ({ location: file, ...line })) },
  };
}

export function toCycloneDx({ root, parts, links }: Inventory, stamp: Stamp): JsonObject {
  const linksFrom = groupedBy(links, ({ from }) => from);
  // An empty entry would say that it needs nothing. One left out says that its needs are unknown.
  const described = [ROOT, ...parts.filter((part) => part.hasKnownNeeds).map(({ ref }) => ref)];
  return {
    $schema: 'http://cyclonedx.org/schema/bom-1.6.schema.json',
    bomFormat: 'CycloneDX',
    specVersion: '1.6',
    serialNumber: `urn:uuid:${stamp.uuid}`,
    version: 1,
    metadata: {
      ...(stamp.time !== null && { timestamp: stamp.time }),
      lifecycles: [{ phase: 'pre-build' }],
      tools: {
        components: [{ type: 'application', name: 'codegenie', version: stamp.toolVersion }],
      },
      component: {
        type: 'application',
        'bom-ref': ROOT,
        name: root.name,
        ...versionOf(root.version),
      },
    },
    components: parts.map(componentOf),
    dependencies: described.map((ref) => ({
      ref,
      dependsOn: linksFrom.get(ref)?.map(({ to }) => to) ?? [],
    })),
  };
}
