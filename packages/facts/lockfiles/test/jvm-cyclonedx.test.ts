import { describeRepository } from './describe';

const component = (name, version, qualifiers = '') => ({
  'bom-ref': name,
  purl: `pkg:maven/${name.replace(':', '/')}@${version}${qualifiers}`,
  version,
});

function bom(subject, components, edges, tools: object[] = []) {
  return JSON.stringify({
    bomFormat: 'CycloneDX',
    metadata: { component: component(subject, '1'), tools },
    components,
    dependencies: Object.entries(edges).map(([ref, dependsOn]) => ({ ref, dependsOn })),
  });
}

const POM = `<project><groupId>t</groupId><artifactId>shop</artifactId><version>1</version><dependencies>
<dependency><groupId>o</groupId><artifactId>a</artifactId><version>2</version></dependency>
</dependencies></project>`;

test.each([
  ['holds the declared version', bom('t:shop', [component('o:a', '2')], {}), ['in sync']],
  ['holds another', bom('t:shop', [component('o:a', '3')], {}), ['out of sync']],
  ['lacks the dependency', bom('t:shop', [], {}), ['out of sync']],
  ['is of another project', bom('t:other', [component('o:a', '2')], {}), []],
  ['is by a scanner', bom('t:shop', [component('o:a', '2')], {}, [{ name: 'syft' }]), []],
  ['is a list of parts', '[{ "part": "screw" }]', []],
])('a target/bom.json that %s', async (_, text, states) => {
  const { lockfiles, warnings } = await describeRepository({
    'pom.xml': POM,
    'target/bom.json': text,
  });
  expect([lockfiles.map((one) => one.split(') ')[1]), warnings]).toEqual([states, []]);
});

test("Gradle's document covers the build's projects, which are no packages", async () => {
  const { packages, lockfiles } = await describeRepository({
    'settings.gradle': "rootProject.name = 'shop'\ninclude 'app'",
    'app/build.gradle': "dependencies { implementation 'o:a:1' }",
    'shop.cdx.json': bom(
      't:shop',
      [
        component('u:app', '1', '?project_path=%3Aapp'),
        component('o:a', '2'),
        component('o:b', '3'),
      ],
      { 't:shop': ['u:app'], 'u:app': ['o:a'], 'o:a': ['o:b'] },
    ),
  });
  expect(lockfiles).toEqual(['shop.cdx.json cyclonedx (2) in sync']);
  expect(packages.map((one) => one.split(' shop.cdx')[0])).toEqual([
    'o:a@2 runtime direct',
    'o:b@3 runtime transitive',
  ]);
});
