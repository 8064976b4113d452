import { describeRepository } from './describe';

const at = (coordinates) => {
  const [group, artifact, version] = coordinates.split(':');
  return `<groupId>${group}</groupId><artifactId>${artifact}</artifactId>${version ? `<version>${version}</version>` : ''}`;
};
const needs = (coordinates, more = '') =>
  `<dependencies><dependency>${at(coordinates)}${more}</dependency></dependencies>`;
const pom = (coordinates, ...parts) => `<project>${at(coordinates)}${parts.join('')}</project>`;
const packagesOf = async (files) =>
  (await describeRepository(files)).packages.map((row) => row.split(' ').slice(0, 2).join(' '));

test.each([
  ['[1.0]', '1.0'],
  ['[1.0,)', '?'],
  ['LATEST', '?'],
  ['${project.version}-jre', '3-jre'],
  ['${missing}', '?'],
  ['${loop}', '?'],
  ['${p30}', '?'],
])('the version %s is %s', async (written, version) => {
  const doubling = Array.from(
    { length: 30 },
    (_, n) => `<p${n + 1}>\${p${n}}\${p${n}}</p${n + 1}>`,
  ).join('');
  const properties = `<properties><loop>\${loop}</loop><p0>1</p0>${doubling}</properties>`;
  expect(
    await packagesOf({ 'pom.xml': pom('s:app:3', properties, needs(`g:a:${written}`)) }),
  ).toEqual([`g:a@${version} runtime`]);
});

test.each([
  { by: 'its coordinates', file: 'far/pom.xml', parent: at('s:top:1'), version: '2' },
  {
    by: 'a file name',
    file: 'base.xml',
    parent: `${at('s:top:1')}<relativePath>../base.xml</relativePath>`,
    version: '2',
  },
  { by: 'another version', file: 'pom.xml', parent: at('s:top:0.9'), version: '?' },
  { by: 'another name', file: 'pom.xml', parent: at('s:other:1'), version: '?' },
])('a parent named by $by gives version $version', async ({ file, parent, version }) => {
  const found = await packagesOf({
    [file]: pom(
      's:top:1',
      `<dependencyManagement>${needs('${project.groupId}:${name}:2')}</dependencyManagement>`,
    ),
    'app/pom.xml': pom(
      's:app',
      `<parent>${parent}</parent><properties><name>a</name></properties>`,
      needs('s:a'),
    ),
  });
  expect(found).toEqual([`s:a@${version} runtime`]);
});

test('parents and modules may form a ring', async () => {
  const member = (own, other) =>
    pom(
      `s:${own}:1`,
      `<parent>${at(`s:${other}:1`)}</parent><modules><module>../${other}</module></modules>`,
      needs(`g:${own}:1`),
    );
  expect(
    await packagesOf({ 'a/pom.xml': member('a', 'b'), 'b/pom.xml': member('b', 'a') }),
  ).toEqual(['g:a@1 runtime', 'g:b@1 runtime']);
});

test('a released version of a module is a package', async () => {
  const files = {
    'pom.xml': pom('s:lib:2'),
    'old/pom.xml': pom('s:old:1', needs('s:lib:1')),
    'new/pom.xml': pom('s:new:1', needs('s:lib:2')),
  };
  expect(await packagesOf(files)).toEqual(['s:lib@1 runtime']);
});

test('a profile is optional unless it is active by default', async () => {
  const profiles = `<profiles>
    <profile><activation><activeByDefault>true</activeByDefault></activation>${needs('g:a:1')}</profile>
    <profile><properties><v>2</v></properties>${needs('g:b:${v}')}</profile>
  </profiles>`;
  expect(await packagesOf({ 'pom.xml': pom('s:app:1', profiles) })).toEqual([
    'g:a@1 runtime',
    'g:b@2 optional',
  ]);
});

test('other XML is no project', async () => {
  expect(await describeRepository({ 'pom.xml': '<settings/>' })).toMatchObject({
    projects: [],
    warnings: ['BAD_SHAPE pom.xml'],
  });
});

test('a parent that is not named gives its group and version, through generations', async () => {
  const child = (name, more = '') =>
    `<project><parent/><artifactId>${name}</artifactId>${more}</project>`;
  const found = await packagesOf({
    'a/b/pom.xml': child('b', needs('${project.groupId}.other:x:${project.version}')),
    'a/pom.xml': child('a'),
    'pom.xml': pom('s:top:3'),
  });
  expect(found).toEqual(['s.other:x@3 runtime']);
});
