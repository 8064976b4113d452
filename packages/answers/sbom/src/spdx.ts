import { cite } from '@codegenie/answer-kit';
import type { JsonObject } from '@codegenie/probe-contract';
import type { Inventory, Part } from './inventory';
import type { License } from './license';
import { ROOT, type Link } from './links';
import { locationOf } from './origin';
import { hexOf, type Stamp } from './stamp';

const DOCUMENT = 'SPDXRef-DOCUMENT';
const UNKNOWN = 'NOASSERTION';
/** SPDX requires a time, and the clock's would make every document differ. */
const NO_TIME = '1970-01-01T00:00:00Z';

/** An identifier has few characters to choose from, so a digest keeps `a_b` apart from `a-b`. */
function idOf(ref: string): string {
  const readable = ref.replaceAll('%40', '').replace(/[^A-Za-z0-9.]+/g, '-');
  return `SPDXRef-${readable.slice(0, 80)}-${hexOf(ref).slice(0, 16)}`;
}

function licenseFields(license: License | null): JsonObject {
  if (license === null) return { licenseDeclared: UNKNOWN };
  return license.kind === 'text'
    ? { licenseDeclared: UNKNOWN, licenseComments: `Stated as: ${license.value}` }
    : { licenseDeclared: license.value };
}

function basicsOf(ref: string, { name, version }: Inventory['root']): JsonObject {
  return {
    SPDXID: idOf(ref),
    name,
    ...(version ? { versionInfo: version } : {}),
    downloadLocation: UNKNOWN,
    filesAnalyzed: false,
  };
}

/** A registry's address is not where the package itself is, and a path is no location. */
function originFields({ source, hashes }: Part): JsonObject {
  const location = source && source.kind !== 'registry' ? locationOf(source) : '';
  const checksums = hashes.map(({ algorithm, hex }) => ({
    algorithm: algorithm.replace('-', ''),
    checksumValue: hex,
  }));
  return {
    ...(/^(?:git\+)?(?:https?|ssh|git):\/\//.test(location) && { downloadLocation: location }),
    ...(checksums.length > 0 && { checksums }),
  };
}

function packageOf(part: Part): JsonObject {
  const { ref, purl, scope, role, license, places } = part;
  const reference = { referenceCategory: 'PACKAGE-MANAGER', referenceType: 'purl' };
  return {
    ...basicsOf(ref, part),
    ...originFields(part),
    primaryPackagePurpose: purl === null ? 'APPLICATION' : 'LIBRARY',
    ...licenseFields(license),
    ...(purl !== null && { externalRefs: [{ ...reference, referenceLocator: purl }] }),
    sourceInfo: `Found at ${places.map(cite).join(', ')}`,
    comment: purl === null ? `role: ${role}` : `role: ${role}, scope: ${scope}`,
  };
}

function relationship(subject: string, type: string, object: string): JsonObject {
  return { spdxElementId: subject, relationshipType: type, relatedSpdxElement: object };
}

function relationshipOf({ from, to, scope }: Link): JsonObject {
  if (scope === 'dev') return relationship(idOf(to), 'DEV_DEPENDENCY_OF', idOf(from));
  if (scope === 'optional') return relationship(idOf(to), 'OPTIONAL_DEPENDENCY_OF', idOf(from));
  return relationship(idOf(from), 'DEPENDS_ON', idOf(to));
}

export function toSpdx({ root, parts, links }: Inventory, stamp: Stamp): JsonObject {
  return {
    spdxVersion: 'SPDX-2.3',
    dataLicense: 'CC0-1.0',
    SPDXID: DOCUMENT,
    name: root.name,
    documentNamespace: `https://spdx.org/spdxdocs/codegenie-${stamp.uuid}`,
    creationInfo: {
      created: stamp.time ?? NO_TIME,
      creators: [`Tool: codegenie-${stamp.toolVersion}`],
    },
    packages: [
      { ...basicsOf(ROOT, root), primaryPackagePurpose: 'SOURCE' },
      ...parts.map(packageOf),
    ],
    relationships: [relationship(DOCUMENT, 'DESCRIBES', idOf(ROOT)), ...links.map(relationshipOf)],
  };
}
