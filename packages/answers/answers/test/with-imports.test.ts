import { dataIn, git, makeFolder, makeRepository } from '@codegenie/testing';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';

const locked = (name: string, namespace?: string) => ({
  name,
  version: '1.0.0',
  ...(namespace && { autoload: { 'psr-4': { [namespace]: 'src/' } } }),
});

const FILES = {
  'rb/Gemfile': "source 'https://rubygems.org'\ngem 'rack'\ngem 'rack-test'\ngem 'puma'\n",
  'rb/lib/shop.rb':
    "require 'rack/utils'\nrequire_relative 'shop/cart'\nrequire name\nmodule Shop; end\n",
  'rb/lib/shop/cart.rb': 'module Shop\n  class Cart; def add; Item.new; File.read; end; end\nend\n',
  'rb/lib/shop/item.rb': 'module Shop\n  class Item; end\nend\n',
  'rb/lib/tax.rb':
    'require File.expand_path("../shop/item", __FILE__)\nrequire "#{__dir__}/gone"\n',
  'rb/spec/cart_spec.rb':
    "require 'shop/cart'\nRSpec.describe(Shop::Cart) { include Rack::Test::Methods }\n",
  'rb/views/cart.erb': '',
  'php/composer.json': JSON.stringify({
    require: { 'nesbot/carbon': '^1', 'monolog/monolog': '^1' },
  }),
  'php/composer.lock': JSON.stringify({
    packages: [locked('nesbot/carbon', 'Carbon\\'), locked('monolog/monolog')],
  }),
  'php/src/Cart.php':
    '<?php\nnamespace Shop;\nuse Carbon\\Carbon;\nclass Cart extends Base { const LOG = \\Monolog\\Logger::class; }\n',
  'php/src/Base.php': '<?php\nnamespace Shop;\nclass Base {}\n',
  'php/public/index.php':
    "<?php\nrequire dirname(__DIR__) . '/src/Cart.php';\ninclude 'Base.php';\n",
  'net/Shop.csproj':
    '<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><PackageReference Include="Newtonsoft.Json" Version="13.0.1" /></ItemGroup></Project>',
  'net/Cart.cs':
    'using Newtonsoft.Json.Linq;\nnamespace Shop;\npartial class Cart { void Add(Item item) { item.Find().Tidy(); } }\n',
  'net/Cart.More.cs': 'namespace Shop;\npartial class Cart { int size; }\n',
  'net/Item.cs': 'namespace Shop;\npublic class Item {}\n',
  'net/Tidying.cs':
    'namespace Shop;\npublic static class Tidying { public static void Tidy(this string text) {} }\n',
  'net/Page.razor': '',
  'c/include/list.h': 'int push(void);\nstruct Box { void open(); };\n',
  'c/src/list.c': '#include <list.h>\n#include <time.h>\nint push(void) { return 0; }\n',
  'c/src/box.cc': '#include "../include/list.h"\nvoid Box::open() {}\n',
  'c/src/util/time.h': '',
  'c/main.c': '#include "list.h"\n#include "config.h"\n',
};

const open = (root: string) => openRepository(root, { out: makeFolder(), home: makeFolder() });
const repository = open(makeRepository(FILES));
const ask = (name: string, input: object) => ANSWERS[name].ask(repository, input);

test.each([
  ['rb/lib/shop.rb', ['rack', 'rb/lib/shop/cart.rb', null]],
  ['rb/lib/shop/cart.rb', ['rb/lib/shop/item.rb']],
  ['rb/lib/tax.rb', ['rb/lib/shop/item.rb', null]],
  ['php/src/Cart.php', ['Carbon', 'php/src/Base.php', 'Monolog']],
  ['php/public/index.php', ['php/src/Cart.php', 'php/src/Base.php']],
  ['net/Cart.cs', ['Newtonsoft', 'net/Item.cs', 'net/Tidying.cs', 'net/Cart.More.cs']],
  ['c/include/list.h', ['c/src/list.c', 'c/src/box.cc']],
  ['c/src/list.c', ['c/include/list.h', 'time.h']],
  ['c/main.c', ['c/include/list.h', null]],
])('file gives what %s depends on', async (path, expected) => {
  const { imports } = await ask('file', { path });
  expect(imports.map((row) => row.target ?? row.package).sort()).toEqual(expected.sort());
});

test('file gives exports, and a gap only for the templates that could use them', async () => {
  const { language, exports, gaps } = await ask('file', { path: 'net/Item.cs' });
  expect(language).toBe('c#');
  expect(exports).toEqual([{ name: 'Item', kind: 'class', line: 2 }]);
  expect(gaps.map(({ file }) => file)).toEqual(['net/Page.razor']);
});

test.each([
  ['rack', ['rb/lib/shop.rb']],
  ['rack-test', ['rb/spec/cart_spec.rb']],
  ['nesbot/carbon', ['php/src/Cart.php']],
  ['monolog/monolog', ['php/src/Cart.php']],
  ['Newtonsoft.Json', ['net/Cart.cs']],
])('why finds the importers of %s', async (name, files) => {
  const { importers } = await ask('why', { package: name });
  expect(importers.map(({ file }) => file)).toEqual(files);
});

test('why does not take a gem that nothing requires for unused', async () => {
  const { importers, gaps } = await ask('why', { package: 'puma' });
  expect(importers).toEqual([]);
  expect(gaps.map(({ message }) => message).join()).toMatch(/ERB.*Bundler\.require/);
});

test('impact follows uses to the tests, and a body to the users of its header', async () => {
  const ruby = await ask('impact', { files: ['rb/lib/shop/item.rb'] });
  expect(ruby.tests.flatMap(({ files }) => files)).toEqual(['rb/spec/cart_spec.rb']);
  expect((await ask('impact', { files: ['c/src/list.c'] })).reached).toContain('c/main.c');
});

test('impact knows what used a file that is gone', async () => {
  const root = makeRepository({ 'a.rb': 'class A; end', 'b.rb': 'A.new', 'c.rb': '' });
  git(root, 'rm', '-q', 'a.rb');
  expect((await ANSWERS.impact.ask(open(root), {})).reached).toEqual(['b.rb']);
});

test('reads no symbols where the code map reads every main file', async () => {
  const plain = open(makeRepository({ 'a.js': '', 'examples/b.rb': '' }));
  const know = jest.spyOn(plain, 'know');
  await ANSWERS.file.ask(plain, { path: 'a.js' });
  expect(know).toHaveBeenCalledTimes(1);
});

test('the report has the importers of gems, Composer packages and NuGet packages', async () => {
  const { copies, sources, ecosystems } = dataIn((await ask('report', { toolVersion: '1' })).html);
  const importers = copies.map(({ name, importers }) => [
    name,
    importers.map(([source, line]) => `${sources[source]}:${line}`),
  ]);
  expect(Object.fromEntries(importers)).toEqual({
    'monolog/monolog': ['php/src/Cart.php:4'],
    'nesbot/carbon': ['php/src/Cart.php:3'],
    'Newtonsoft.Json': ['net/Cart.cs:1'],
    puma: [],
    rack: ['rb/lib/shop.rb:1'],
    'rack-test': ['rb/spec/cart_spec.rb:2'],
  });
  expect(ecosystems.gem.unreadImports).toBe('imports in templates are not read');
  expect(ecosystems.composer.unreadImports).toBe('imports in Twig templates are not read');
});
