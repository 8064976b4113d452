import { reachable } from '@codegenie/answer-kit';
import { collect } from '@codegenie/gather';
import { makeFolder, SHOP } from '@codegenie/testing';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { sbom } from '../src';
import { licenseOf } from '../src/license';
import { NEWER_IDS } from '../src/newer-licenses';

const know = (files: Record<string, string>) =>
  collect(makeFolder(files), { cache: false, home: makeFolder() });

const SCHEMAS = join(dirname(require.resolve('@cyclonedx/cyclonedx-library')), '../res/schema');
const official = (name) =>
  JSON.parse(fs.readFileSync(join(SCHEMAS, `${name}.SNAPSHOT.schema.json`), 'utf8'));

// ajv-formats has neither of these.
const ajv = new Ajv({ strict: false, formats: { 'iri-reference': true, 'idn-email': true } });
for (const name of ['spdx', 'jsf-0.82'])
  ajv.addSchema(official(name), `http://cyclonedx.org/schema/${name}.SNAPSHOT.schema.json`);
const validate = addFormats(ajv).compile(official('bom-1.6'));

const lock = (packages) => JSON.stringify({ lockfileVersion: 3, packages }, null, 1);

const MIXED = {
  ...SHOP,
  'tool/package.json': '{ "dependencies": { "@a/b": "1", "round": "0.9.0" } }',
  'tool/package-lock.json': lock({
    '': {},
    'node_modules/@a/b': { version: '1.0.0', license: 'mit', optionalDependencies: { a_b: '1' } },
    'node_modules/a_b': { version: '1.0.0', license: 'MIT OR ISC', optional: true },
    'node_modules/round': { version: '0.9.0', license: 'SEE LICENSE IN a.txt' },
  }),
  'api/go.mod': 'module example.test/api\nrequire example.test/x v1.0.0 // indirect\n',
  'jvm/build.gradle': "dependencies { implementation 'org.a:b:1.0' }\n",
  'lone/package-lock.json': lock({
    'node_modules/a-b': { version: '1.0.0', dependencies: { ring: '1' } },
    'node_modules/ring': { version: '1'.repeat(2000), dependencies: { 'a-b': '1' } },
  }),
  'examples/a/package.json': '{ "name": "demo", "dependencies": { "tea": "1.0.0" } }',
};

async function made(format, files: Record<string, string> = MIXED, options = {}) {
  const { document } = sbom(await know(files), { format, toolVersion: '1.2.3', ...options });
  return JSON.parse(JSON.stringify(document));
}

describe.each([
  ['many ecosystems', MIXED, {}],
  ['all roles, with a time', MIXED, { all: true, time: new Date(1e12) }],
  ['an empty folder', {}, {}],
])('%s', (_, files, options) => {
  test('CycloneDX meets its schema, and the root reaches each component and nothing else', async () => {
    const bom = await made('cyclonedx', files, options);
    expect([validate(bom), validate.errors]).toEqual([true, null]);
    const reached = reachable(
      ['repository'],
      (from) => bom.dependencies.find(({ ref }) => ref === from)?.dependsOn ?? [],
    );
    const refs = [bom.metadata.component, ...bom.components].map((one) => one['bom-ref']);
    expect([...reached].sort()).toEqual(refs.sort());
  });

  test('SPDX has well-formed, distinct identifiers, and relates all of them and no others', async () => {
    const { packages, relationships } = await made('spdx', files, options);
    const ids = ['SPDXRef-DOCUMENT', ...packages.map(({ SPDXID }) => SPDXID)];
    const related = relationships.flatMap((one) => [one.spdxElementId, one.relatedSpdxElement]);
    expect([...new Set(related)].sort()).toEqual(ids.sort());
    for (const one of packages)
      expect(one).toMatchObject({
        SPDXID: expect.stringMatching(/^SPDXRef-[A-Za-z0-9.-]+$/),
        name: expect.stringMatching(/./),
        downloadLocation: 'NOASSERTION',
        filesAnalyzed: false,
      });
  });
});

test('CycloneDX has a package once, with its strongest scope, its licence and every place', async () => {
  const { components, dependencies } = await made('cyclonedx');
  const of = (purl) => components.find((one) => one.purl === purl);
  expect(of('pkg:npm/round@0.9.0')).toMatchObject({
    scope: 'required',
    licenses: [{ license: { name: 'SEE LICENSE IN a.txt' } }],
    evidence: {
      occurrences: [
        { location: 'package-lock.json' },
        { location: 'tool/package-lock.json', line: 17 },
      ],
    },
  });
  expect(of('pkg:npm/%40a/b@1.0.0')).toMatchObject({
    group: '@a',
    name: 'b',
    licenses: [{ license: { id: 'MIT' } }],
  });
  expect(of('pkg:npm/a_b@1.0.0')).toMatchObject({
    scope: 'optional',
    licenses: [{ expression: 'MIT OR ISC' }],
  });
  expect(of('pkg:maven/org.a/b@1.0')).toMatchObject({ group: 'org.a', name: 'b' });
  expect(of('pkg:npm/vitest@1.0.0').scope).toBe('excluded');
  const needs = (from) => dependencies.find(({ ref }) => ref === from)?.dependsOn;
  expect(needs('project:npm:packages/web')).toEqual(['project:npm:packages/cart']);
  expect(needs('project:npm:packages/cart')).toEqual([
    'pkg:npm/digits@1.0.0',
    'pkg:npm/money@2.1.0',
  ]);
  expect(needs('pkg:npm/digits@1.0.0')).toEqual([]);
  expect(needs('pkg:golang/example.test/x@v1.0.0')).toBeUndefined();
});

test('SPDX tells scopes by relationships, and declares only valid licences', async () => {
  const { packages, relationships, creationInfo } = await made('spdx');
  const nameOf = (id) => packages.find(({ SPDXID }) => SPDXID === id)?.name;
  const said = relationships.map(
    (one) =>
      `${nameOf(one.spdxElementId)} ${one.relationshipType} ${nameOf(one.relatedSpdxElement)}`,
  );
  expect(said).toEqual(
    expect.arrayContaining([
      'vitest DEV_DEPENDENCY_OF shop',
      'vitest DEPENDS_ON round',
      'a_b OPTIONAL_DEPENDENCY_OF @a/b',
      '@shop/cart DEPENDS_ON money',
    ]),
  );
  expect(packages.find(({ versionInfo }) => versionInfo === '0.9.0')).toMatchObject({
    licenseDeclared: 'NOASSERTION',
    licenseComments: 'Stated as: SEE LICENSE IN a.txt',
  });
  expect(creationInfo).toEqual({
    created: '1970-01-01T00:00:00Z',
    creators: ['Tool: codegenie-1.2.3'],
  });
});

test.each([
  ['cyclonedx', 'serialNumber'],
  ['spdx', 'documentNamespace'],
])('%s is the same from any folder, and its %s follows the content', async (format, key) => {
  const one = await made(format);
  const same = await made(format);
  const all = await made(format, MIXED, { all: true });
  expect(JSON.stringify(same)).toBe(JSON.stringify(one));
  expect(all[key]).not.toBe(one[key]);
  expect([one, all].map((bom) => JSON.stringify(bom).includes('pkg:npm/tea'))).toEqual([
    false,
    true,
  ]);
});

test.each([
  ['apache-2.0', 'id', 'Apache-2.0'],
  ['GPL-2.0', 'id', 'GPL-2.0'],
  ['( mit OR (ISC AND MPL-1.1+))', 'expression', '(MIT OR (ISC AND MPL-1.1+))'],
  ['Apache-2.0 WITH LLVM-exception', 'expression', 'Apache-2.0 WITH LLVM-exception'],
])('the licence %s is an %s', (stated, kind, value) => {
  expect(licenseOf(stated)).toEqual({ kind, value });
});

test.each([
  'BSD',
  'UNLICENSED',
  'MIT OR',
  'MIT ISC',
  '(MIT',
  'MIT) OR (ISC',
  '()',
  'MIT WITH ISC',
  '(MIT) WITH LLVM-exception',
  'GPL-2.0++',
  'LicenseRef-a',
  'constructor',
])('the licence %s stays text', (value) => {
  expect(licenseOf(value)).toEqual({ kind: 'text', value });
});

test("every identifier that we know is in CycloneDX's list", () => {
  const listed = new Set(official('spdx').enum);
  const known = ['index', 'deprecated'].flatMap((name) =>
    jest.requireActual<string[]>(`spdx-license-ids/${name}.json`),
  );
  expect(known.filter((id) => !listed.has(id))).toEqual([]);
  // This many were in SPDX's list 3.23. After an upgrade, add the new ones to NEWER_IDS.
  expect(known.filter((id) => !NEWER_IDS.has(id))).toHaveLength(631);
});

test('both formats carry hashes and sources, and a newer licence is no CycloneDX id', async () => {
  const hex = 'ab'.repeat(20);
  const files = {
    'package-lock.json': lock({
      'node_modules/a': {
        version: '1.0.0',
        resolved: 'https://own.test/a/-/a-1.0.0.tgz',
        integrity: `sha1-${Buffer.from(hex, 'hex').toString('base64')}`,
        license: 'FSL-1.1-MIT',
      },
      'node_modules/b': { version: '1.0.0', resolved: 'git+https://me:pw@git.test/b#abc' },
    }),
  };
  const bom = await made('cyclonedx', files);
  expect([validate(bom), validate.errors]).toEqual([true, null]);
  expect(bom.components).toMatchObject([
    {
      purl: 'pkg:npm/a@1.0.0?repository_url=https:%2F%2Fown.test',
      hashes: [{ alg: 'SHA-1', content: hex }],
      licenses: [{ expression: 'FSL-1.1-MIT' }],
    },
    { purl: 'pkg:npm/b@1.0.0?vcs_url=git%2Bhttps:%2F%2Fgit.test%2Fb%40abc' },
  ]);
  expect((await made('spdx', files)).packages.slice(1)).toMatchObject([
    { checksums: [{ algorithm: 'SHA1', checksumValue: hex }], downloadLocation: 'NOASSERTION' },
    { downloadLocation: 'git+https://git.test/b@abc' },
  ]);
});
