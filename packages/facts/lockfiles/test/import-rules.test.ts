import { ecosystemOf } from '../src/ecosystems';
import { packageLinker } from '../src/link';

test.each([
  ['gem', 'activesupport', 'active_support/core_ext', true],
  ['gem', 'rack-test', 'Rack::Test::Methods', true],
  ['gem', 'concurrent-ruby', 'concurrent', true],
  ['gem', 'railties', 'rails', true],
  ['gem', 'rack-test', 'rack/utils', false],
  ['nuget', 'Newtonsoft.Json', 'Newtonsoft.Json.Linq', true],
  ['nuget', 'Microsoft.Extensions.Logging.Abstractions', 'Microsoft.Extensions.Logging', true],
  ['nuget', 'AWSSDK.S3', 'Amazon.S3.Model', true],
  ['nuget', 'Serilog.Sinks.File', 'Serilog', false],
  ['composer', 'symfony/http-kernel', 'Symfony\\Component\\HttpKernel\\Kernel', true],
  ['composer', 'guzzlehttp/guzzle', 'GuzzleHttp\\Client', true],
  ['composer', 'league/csv', 'League\\Flysystem\\Filesystem', false],
])(
  'by convention, whether the %s package %s is imported as %s is %s',
  (id, name, specifier, isIt) => {
    const { imports } = ecosystemOf(id);
    expect(
      imports.keysOf(specifier, '').some((key) => imports.importedAs(name).includes(key)),
    ).toBe(isIt);
  },
);

test("a lock's namespaces replace the convention", () => {
  expect(ecosystemOf('composer').imports.importedAs('nesbot/carbon', ['Carbon'])).toEqual([
    'carbon',
  ]);
});

test.each([
  ['pypi', ['django-allauth'], 'allauth.mfa', ['django-allauth']],
  ['pypi', ['zxing-cpp'], 'zxingcpp', ['zxing-cpp']],
  ['pypi', ['pyenchant', 'pytest'], 'enchant', ['pyenchant']],
  ['pypi', ['google-cloud-storage', 'google-auth'], 'google.cloud', ['google-cloud-storage']],
  ['cargo', ['md-5', 'rust-ini'], 'md5', ['md-5']],
  ['cargo', ['md-5', 'md5'], 'md5', ['md5']],
  ['cargo', ['md-5', 'rust-ini'], 'ini', ['rust-ini']],
  ['nuget', ['UTF.Unknown'], 'UtfUnknown', ['UTF.Unknown']],
  [
    'maven',
    ['org.jetbrains.kotlinx:kotlinx-io'],
    'kotlinx.io.Buffer',
    ['org.jetbrains.kotlinx:kotlinx-io'],
  ],
  ['pypi', ['pytest'], 'test.support', []],
  ['pypi', ['django-redis', 'redis'], 'redis', ['redis']],
  [
    'maven',
    ['com.github.bumptech.glide:glide'],
    'com.bumptech.glide.Glide',
    ['com.github.bumptech.glide:glide'],
  ],
])('among the %s packages %j, %s is taken for %j', (ecosystem, names, specifier, meant) => {
  const packages = names.map((name) => ({ ecosystem, name, declared_by: [] }));
  const link = packageLinker(ecosystem, { packages, projects: [], lockfiles: [] });
  const { namesakes } = link({ file: 'a', specifier, package: specifier });
  expect(namesakes.map(({ name }) => name)).toEqual(meant);
});
