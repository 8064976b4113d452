import { describeRepository } from './describe';

const brief = (rows) => rows.map((row) => row.split(' ').slice(0, 2).join(' '));
const project = (...parts) => `<Project Sdk="Microsoft.NET.Sdk">${parts.join('')}</Project>`;
const imported = (...parts) => `<Project>${parts.join('')}</Project>`;
const items = (...parts) => `<ItemGroup>${parts.join('')}</ItemGroup>`;
const properties = (text) => `<PropertyGroup>${text}</PropertyGroup>`;
const reference = (attributes) => items(`<PackageReference ${attributes}/>`);
const A = reference('Include="A" Version="$(V)"');

test.each([
  [
    items(
      '<PackageReference Include="A"><version>1.01</version><PrivateAssets>all</PrivateAssets></PackageReference>',
    ),
    ['A@1.1.0 dev'],
  ],
  [
    reference('Include="A;B" Version="[1.0.0-rc.1+x]"'),
    ['A@1.0.0-rc.1 runtime', 'B@1.0.0-rc.1 runtime'],
  ],
  [reference('Include="A" Version="[1.0,2.0)"'), ['A@? runtime']],
  [reference('Update="A" Version="2.0.0"'), []],
  [A + reference('Update="a" Version="2.0.0"'), ['A@2.0.0 runtime']],
  [A + reference('Remove="a"'), []],
  [A + properties('<v>1</v><V>$(v).2</V>'), ['A@1.2.0 runtime']],
  [A + properties(`<V>1</V><V Condition="'$(Configuration)' == 'Debug'">2</V>`), ['A@? runtime']],
  [A + properties('<IsTestProject>true</IsTestProject>'), ['A@? dev']],
  [
    A +
      `<Choose><When Condition="true">${properties('<V>1</V>')}</When><Otherwise>${properties('<V>2</V>')}</Otherwise></Choose>`,
    ['A@1.0.0 runtime'],
  ],
])('reads %s', async (body, rows) => {
  expect(brief((await describeRepository({ 'a.csproj': project(body) })).packages)).toEqual(rows);
});

test.each([
  [`'$(Unset)' == ''`, '2.0.0'],
  [`$(Unset) != ''`, '1.0.0'],
  [`!('a' == 'A') or false`, '1.0.0'],
  [`$(MSBuildProjectName.StartsWith('Sh')) AND $(MSBuildProjectName.Contains('op'))`, '2.0.0'],
  [`Exists('x') and 'a' == 'b'`, '1.0.0'],
  [`Exists('x')`, '?'],
  [`'$(OS)' == 'Unix' or true`, '2.0.0'],
  [`1 &lt; 2`, '?'],
])('a property under %s gives %s', async (condition, version) => {
  const body = A + properties(`<V>1</V><V Condition="${condition}">2</V>`);
  expect(brief((await describeRepository({ 'Shop.csproj': project(body) })).packages)).toEqual([
    `A@${version} runtime`,
  ]);
});

test.each([
  ['', '?'],
  ['<Import Project="..\\Directory.Build.props"/>', '3.0.0'],
  [
    `<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))"/>`,
    '3.0.0',
  ],
])('the nearest Directory.Build.props with %j gives %s', async (link, version) => {
  const { packages } = await describeRepository({
    'Directory.Build.props': imported(
      '<Import Project="$(MSBuildThisFileDirectory)eng\\Versions.props"/>',
    ),
    'eng/Versions.props': imported(properties('<V>3</V>'), '<Import Project="Versions.props"/>'),
    'src/Directory.Build.props': imported(link),
    'src/a/a.fsproj': project(A),
  });
  expect(brief(packages)).toEqual([`A@${version} runtime`]);
});

describe('packages.lock.json', () => {
  const lock = (version = 1) =>
    JSON.stringify({
      version,
      dependencies: {
        'net8.0': {
          A: { type: 'Direct', requested: '[1.0.0, )', resolved: '1.0.1' },
          B: { type: 'Transitive', resolved: '1.0.0' },
        },
        'net8.0/linux-x64': {
          A: {
            type: 'Direct',
            requested: '[1.0.0, )',
            resolved: '1.0.1',
            dependencies: { b: '1.0.0' },
          },
        },
      },
    });
  const read = (attributes, text = lock(), name = 'packages.lock.json') =>
    describeRepository({ 'a.csproj': project(reference(attributes)), [name]: text });

  test.each([
    ['Include="a" Version="1.0"', 'in sync'],
    ['Include="A" Version="1.1"', 'out of sync'],
    ['Include="B" Version="1.0"', 'out of sync'],
    [`Include="New" Version="1.0" Condition="'$(OS)' == 'Unix'"`, 'in sync'],
  ])('with %s is %s', async (attributes, state) => {
    expect((await read(attributes)).lockfiles).toEqual([
      `packages.lock.json nuget-lock (2) ${state}`,
    ]);
  });

  test("may bear its project's name, and a runtime adds to its framework's graph", async () => {
    expect(brief((await read('Include="A"', lock(), 'packages.a.lock.json')).packages)).toEqual([
      'A@1.0.1 runtime',
      'B@1.0.0 runtime',
    ]);
  });

  test.each([
    [lock(9), 'UNKNOWN_VERSION packages.lock.json:1'],
    ['{}', 'BAD_SHAPE packages.lock.json'],
  ])('falls back to the project from a lock that cannot be read (%#)', async (text, warning) => {
    const { packages, warnings } = await read('Include="A" Version="1.0.0"', text);
    expect([brief(packages), warnings]).toEqual([['A@1.0.0 runtime'], [warning]]);
  });
});
