import { basic, flawIn, stays, useRegistry } from './upgrading';

const { registry, upgrade, logins } = useRegistry();
const elsewhere = () => registry.url.replace('127.0.0.1', 'localhost');

describe('Maven and Gradle', () => {
  const metadata = (...versions: string[]) =>
    `<metadata><versioning><versions>${versions.map((one) => `<version>${one}</version>`).join('')}</versions></versioning></metadata>`;
  const settings = (mirrorOf: string) => ({
    '.m2/settings.xml': `<settings><mirrors><mirror><id>own</id><mirrorOf>${mirrorOf}</mirrorOf><url>${registry.url}/m2</url></mirror></mirrors>
<servers><server><id>own</id><username>me</username><password>\${env.PASSWORD}</password></server></servers></settings>`,
  });
  const jvm = (files: Record<string, string>, wanted = 'org.acme:leaf@1.1', mirrorOf = '*') =>
    upgrade(files, wanted, { home: settings(mirrorOf), env: { PASSWORD: 'secret' } });
  const dependency = (name: string, version: string) =>
    `<dependencies><dependency>\n<groupId>org.acme</groupId>\n<artifactId>${name}</artifactId>\n<version>${version}</version>\n</dependency></dependencies>`;
  const pom = (name: string, body: string) =>
    `<project>\n<groupId>shop</groupId><artifactId>${name}</artifactId><version>9</version>\n${body}\n</project>\n`;
  const PARENT =
    '<parent><groupId>shop</groupId><artifactId>top</artifactId><version>9</version></parent>';
  const REACTOR = {
    'pom.xml': pom(
      'top',
      '<modules><module>a</module><module>b</module><module>c</module></modules>\n<properties>\n<acme>1.0</acme> <!-- all -->\n</properties>',
    ),
    'a/pom.xml': pom('a', PARENT + dependency('leaf', '${acme}')),
    'b/pom.xml': pom('b', PARENT + dependency('leaf', '${acme}')),
    'c/pom.xml': pom('c', PARENT + dependency('twin', '${acme}')),
  };

  beforeEach(() =>
    registry.put({
      'm2/org/acme/leaf/maven-metadata.xml': metadata(
        '1.0',
        '1.1',
        '1.1.1-android',
        '1.1.1-jre',
        '1.2',
        '1.3-M1',
      ),
      'm2/org/acme/twin/maven-metadata.xml': metadata('1.0', '1.1'),
    }),
  );

  test('raises a property once, for every module and package that shares it', async () => {
    const { after, fixes, notes } = await jvm(REACTOR);
    expect(after).toEqual({ 'pom.xml': REACTOR['pom.xml'].replace('1.0', '1.1') });
    expect(fixes.map(({ file, tool }) => [file, tool])).toEqual([
      ['a/pom.xml', null],
      ['b/pom.xml', null],
    ]);
    expect(fixes[0].moved.map(({ name }) => name)).toEqual(['org.acme:leaf', 'org.acme:twin']);
    expect(notes).toEqual([expect.stringContaining('not verified by Maven')]);
    expect(logins()).toEqual([basic('me:secret')]);
  });

  test('leaves a property alone if a package that shares it lacks the version', async () => {
    expect((await jvm(REACTOR, 'org.acme:leaf@1.2')).unfixed[0]).toMatchObject(
      stays('failed', 'org.acme:twin shares that version')[0],
    );
  });

  test('names the file in which an inherited version is written', async () => {
    expect((await jvm(REACTOR)).fixes[0].ranges).toEqual([
      { name: 'org.acme:leaf', file: 'pom.xml', from: '1.0', to: '1.1' },
    ]);
  });

  const managed = (entries: string) => `<dependencyManagement>${entries}</dependencyManagement>`;
  const plugin = (name: string) =>
    `<build><plugins><plugin><groupId>org.acme</groupId><artifactId>${name}</artifactId><version>\${acme}</version></plugin></plugins></build>`;
  const sharing = (more: string) => ({
    'pom.xml': pom(
      'top',
      `<properties>\n<acme>1.0</acme>\n<alias>\${acme}</alias>\n</properties>\n${dependency('leaf', '${acme}')}\n${more}`,
    ),
  });
  const catalog = (more: string) => ({
    'gradle/libs.versions.toml': `[versions]\nacme = "1.0"\n[libraries]\nleaf = { module = "org.acme:leaf", version.ref = "acme" }\n${more}\n`,
    'build.gradle.kts': 'dependencies {\n  implementation(libs.leaf)\n}\n',
  });
  const withVariable = (more: string) => ({
    'build.gradle': `def acme = '1.0'\ndependencies {\n  implementation "org.acme:leaf:$acme"\n}\n${more}\n`,
  });
  const child = (body: string) => ({ ...sharing(''), 'a/pom.xml': pom('a', PARENT + body) });

  test.each<[string, Record<string, string>, string]>([
    ['a dependency', sharing(dependency('late', '${acme}')), '1.2'],
    ['a managed entry', sharing(managed(dependency('late', '${acme}'))), '1.2'],
    ['one behind another property', sharing(managed(dependency('late', '${alias}'))), '1.2'],
    ["a module's plugin", child(plugin('late')), '1.2'],
    [
      'no module with its own value',
      child(`<properties><acme>7</acme></properties>${plugin('late')}`),
      '1.1',
    ],
    [
      "a catalog's plugin",
      catalog('[plugins]\nlate = { id = "late", version.ref = "acme" }'),
      '1.2',
    ],
    ["a script's plugin", withVariable('plugins { id "late" version "$acme" }'), '1.2'],
    ['nothing in a comment', withVariable('// implementation "org.acme:late:$acme"'), '1.1'],
    [
      'no build with a variable of its own',
      {
        ...withVariable(''),
        'a/build.gradle': `def acme = '7'\nplugins { id "late" version "$acme" }`,
      },
      '1.1',
    ],
    ...["group: 'org.acme', name: 'leaf', version: '1.0'", "'org.acme:leaf:1.0'"].map(
      (notation): [string, Record<string, string>, string] => [
        `nothing, where it is written as ${notation}`,
        {
          'build.gradle': `dependencies {\n  api ${notation}\n  api "org.acme:late:\${v.leaf}"\n  api "org.acme:late:$version"\n}`,
        },
        '1.1',
      ],
    ),
  ])('takes the lowest fix that is shared with %s', async (_, files, to) => {
    registry.put({
      'm2/org/acme/late/maven-metadata.xml': metadata('1.0', '1.2'),
      'm2/late/late.gradle.plugin/maven-metadata.xml': metadata('1.0', '1.2'),
    });
    const leaf = { ecosystem: 'maven', name: 'org.acme:leaf', version: '1.0' };
    const goal = flawIn(Object.keys(files)[0], leaf);
    const { fixes } = await upgrade(files, '', { home: settings('*'), goal });
    expect(fixes).toMatchObject([{ to: [to] }]);
  });

  test('refuses a version that a plugin lacks, and names one that cannot be checked', async () => {
    expect((await jvm(sharing(plugin('twin')), 'org.acme:leaf@1.2')).unfixed).toMatchObject(
      stays('failed', 'org.acme:twin shares that version'),
    );
    expect((await jvm(sharing(plugin('rare')))).notes.slice(1)).toEqual([
      'org.acme:rare shares the version of org.acme:leaf, and no registry lists it. Check that it has 1.1.',
    ]);
  });

  const profile = (body: string) => `<profiles><profile><id>old</id>${body}</profile></profiles>`;
  const rule = (group: string, version: string) =>
    `configurations.all {\n  resolutionStrategy.eachDependency {\n    if (it.requested.group == '${group}') it.useVersion ${version}\n  }\n}`;

  test.each<[Record<string, string>, string[]]>([
    [
      sharing(profile('<properties><acme>1.0</acme></properties>')),
      ['The profile "old" at pom.xml:12'],
    ],
    [sharing(profile(managed(dependency('leaf', '1.0')))), ['The profile "old" at pom.xml:12']],
    [sharing(profile('<properties><other>1.0</other></properties>')), []],
    [withVariable(rule('org.acme', "'1.0'")), ['The resolution rule at build.gradle:7']],
    [withVariable(rule('org.acme', 'acme')), []],
    [withVariable(rule('org.other', "'1.0'")), []],
  ])('names what still selects the old version (%#)', async (files, rivals) => {
    expect((await jvm(files)).notes.slice(1)).toEqual(
      rivals.map((one) => expect.stringContaining(`${one} still selects 1.0.`)),
    );
  });

  test('does not call a package absent if dependencyManagement has it', async () => {
    const files = { 'pom.xml': pom('a', managed(dependency('leaf', '1.0'))) };
    await expect(jvm(files)).rejects.toMatchObject({
      code: 'NOT_FOUND',
      message: expect.stringContaining('pom.xml:3 sets the version of org.acme:leaf'),
    });
  });

  test('keeps to the flavour in use, and takes a milestone for no release', async () => {
    const jre = { 'pom.xml': pom('a', dependency('leaf', '1.0-jre')) };
    expect((await jvm(jre, 'org.acme:leaf@1.1.1-android')).unfixed).toMatchObject([
      { hint: 'its latest is 1.1.1-jre' },
    ]);
    expect((await jvm(REACTOR, 'org.acme:leaf@1.9')).unfixed[0].hint).toBe('its latest is 1.2');
  });

  test("asks a repository of the build's without the login of a server with its id", async () => {
    registry.put({ 'theirs/org/acme/rare/maven-metadata.xml': metadata('1.1') });
    const repository = `<repositories><repository><id>own</id><url>${elsewhere()}/theirs</url></repository></repositories>`;
    const { fixes } = await jvm(
      { 'pom.xml': pom('a', repository + dependency('rare', '1.0')) },
      'org.acme:rare@1.1',
      'central',
    );
    expect(fixes).toHaveLength(1);
    expect(registry.requests.at(-1)).toEqual({
      path: 'theirs/org/acme/rare/maven-metadata.xml',
      authorization: undefined,
    });
  });

  test('guesses no version where no repository lists any', async () => {
    const { unfixed } = await jvm(
      { 'pom.xml': pom('a', dependency('rare', '1.0')) },
      'org.acme:rare@1.1',
    );
    expect(unfixed).toMatchObject(stays('declined', 'not listed by'));
  });

  const SCRIPT =
    "repositories { google() }\ndependencies {\n  implementation 'org.acme:leaf:1.0' // ours\n}\n";

  test.each<Record<string, string>>([
    { 'build.gradle': SCRIPT },
    {
      'gradle.properties': 'leafVersion = 1.0\r\n',
      'build.gradle': 'dependencies {\n  implementation "org.acme:leaf:$leafVersion"\n}\n',
    },
    {
      'gradle/libs.versions.toml':
        '[versions]\nacme = "1.0"\n[libraries]\nleaf = { module = "org.acme:leaf", version.ref = "acme" }\n',
      'settings.gradle.kts': 'rootProject.name = "shop"\n',
      'build.gradle.kts': 'dependencies {\n  implementation(libs.leaf)\n}\n',
    },
  ])('edits a Gradle version where it is written (%#)', async (files) => {
    const [[file, text]] = Object.entries(files);
    const { after, notes } = await jvm(files);
    expect(after).toEqual({ [file]: text.replace('1.0', '1.1') });
    expect(notes).toEqual([expect.stringContaining('not verified by Gradle')]);
  });

  test('edits nothing that a Gradle lock covers', async () => {
    const lock =
      '# This is a Gradle generated file for dependency locking.\norg.acme:leaf:1.0=compileClasspath,runtimeClasspath\nempty=\n';
    const { changes, unfixed } = await jvm({ 'build.gradle': SCRIPT, 'gradle.lockfile': lock });
    expect(changes).toEqual([]);
    expect(unfixed).toMatchObject([
      { reason: 'declined', hint: expect.stringContaining('--update-locks org.acme:leaf') },
    ]);
  });

  test("says that Gradle's checksums have to be written again", async () => {
    const checksums = '<component group="org.acme" name="leaf" version="1.0"/>';
    const { notes } = await jvm({
      'build.gradle': SCRIPT,
      'gradle/verification-metadata.xml': checksums,
    });
    expect(notes[1]).toContain('--write-verification-metadata');
  });
});

describe('NuGet', () => {
  const project = (item: string) =>
    `\uFEFF<Project Sdk="Microsoft.NET.Sdk">\r\n<ItemGroup>\r\n${item}\r\n</ItemGroup>\r\n</Project>\r\n`;
  const reference = (version: string) =>
    project(`<PackageReference Include="Acme.Leaf" Version="${version}" />`);
  const config = (url: string, more = '') =>
    `<configuration><packageSources><clear /><add key="own" value="${url}/index.json" /></packageSources>${more}</configuration>`;
  const LOGIN =
    '<packageSourceCredentials><own><add key="Username" value="me" /><add key="ClearTextPassword" value="%PASSWORD%" /></own></packageSourceCredentials>';
  const nuget = (files: Record<string, string>) =>
    upgrade(files, 'acme.leaf@1.0.1', {
      home: { '.nuget/NuGet/NuGet.Config': config(registry.url, LOGIN) },
      env: { PASSWORD: 'secret' },
    });
  const serveFeed = (url: string) =>
    registry.put({
      'index.json': JSON.stringify({
        resources: [{ '@type': 'PackageBaseAddress/3.0.0', '@id': `${url}/flat/` }],
      }),
      'flat/acme.leaf/index.json': JSON.stringify({ versions: ['1.0.0', '1.0.1'] }),
    });

  beforeEach(() => serveFeed(registry.url));

  test.each(['1.0.0', '[1.0.0]'])(
    'raises %s, though NuGet reads a plain version as a minimum',
    async (version) => {
      const { after, notes } = await nuget({ 'a.csproj': reference(version) });
      expect(after).toEqual({ 'a.csproj': reference(version.replace('1.0.0', '1.0.1')) });
      expect(notes).toEqual([expect.stringContaining('not verified by NuGet')]);
      expect(logins()).toEqual([basic('me:secret')]);
    },
  );

  const CENTRAL = {
    'Directory.Packages.props': `<Project>\n<PropertyGroup><ManagePackageVersionsCentrally>true</ManagePackageVersionsCentrally></PropertyGroup>\n<ItemGroup>\n<PackageVersion Include="Acme.Leaf" Version="1.0.0" />\n</ItemGroup>\n</Project>\n`,
    'a/a.csproj': project('<PackageReference Include="Acme.Leaf" />'),
  };

  test('raises a central version', async () => {
    expect((await nuget(CENTRAL)).after).toEqual({
      'Directory.Packages.props': CENTRAL['Directory.Packages.props'].replace('1.0.0', '1.0.1'),
    });
  });

  test("leaves a central version alone if that would put another project's lock out of step", async () => {
    const dependencies = {
      'net8.0': { 'Acme.Leaf': { type: 'Direct', requested: '[1.0.0, )', resolved: '1.0.0' } },
    };
    const { changes, unfixed } = await nuget({
      ...CENTRAL,
      'b/b.csproj': CENTRAL['a/a.csproj'],
      'b/packages.lock.json': JSON.stringify({ version: 2, dependencies }),
    });
    expect(changes).toEqual([]);
    expect(unfixed).toMatchObject([
      ...stays('failed', 'b/packages.lock.json no longer agrees'),
      ...stays('declined', 'only NuGet can write'),
    ]);
  });

  test("follows the repository's feeds and their patterns, without the login of a feed with that key", async () => {
    serveFeed(elsewhere());
    const mapping = (pattern: string) =>
      `<packageSourceMapping><packageSource key="own"><package pattern="${pattern}" /></packageSource></packageSourceMapping>`;
    const mapped = (pattern: string) =>
      nuget({
        'a.csproj': reference('1.0.0'),
        'NuGet.config': config(elsewhere(), mapping(pattern)),
      });
    expect((await mapped('Acme.*')).fixes).toHaveLength(1);
    expect((await mapped('Other.*')).unfixed).toMatchObject(stays('declined', 'not listed by'));
    expect(logins()).toEqual([undefined]);
  });
});
