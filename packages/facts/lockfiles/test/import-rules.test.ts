import { ecosystemOf } from '../src/ecosystems';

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
