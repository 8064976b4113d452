import { inMemory } from '@codegenie/lockfiles';
import { forgetfulSteps } from '@codegenie/probe-contract';
import { importsBySymbols } from '../src/symbols';
import { identify } from './indexed';

async function rowsOf(tree: Record<string, string>) {
  const steps = forgetfulSteps({ ...inMemory(tree), roleOf: () => 'main' });
  const { parts } = await importsBySymbols(steps, identify, new AbortController().signal);
  const { imports, mentions } = steps.join(parts);
  return [...imports, ...mentions].map(
    (row) => `${row.file}:${row.line} ${row.specifier} ${row.target ?? row.package}`,
  );
}

test("links Ruby's requires by the usual load path, and constants to the parts that define something", async () => {
  const rows = await rowsOf({
    'lib/shop.rb': `require 'shop/cart'
require 'json'
autoload :Tax, File.join(__dir__, 'shop/json')
require File.expand_path('../gone', __FILE__)
require name
module Shop; def self.open; end; end`,
    'lib/shop/cart.rb': 'module Shop; class Cart; end; end',
    'lib/shop/json.rb': 'Shop::Cart.new\nShop.open\nRack::Utils.escape',
  });
  expect(rows).toEqual([
    'lib/shop.rb:1 shop/cart lib/shop/cart.rb',
    'lib/shop.rb:2 json json',
    'lib/shop.rb:3 ./shop/json lib/shop/json.rb',
    'lib/shop.rb:4 ./gone null',
    'lib/shop.rb:5 null null',
    'lib/shop/json.rb:1 Shop::Cart lib/shop/cart.rb',
    'lib/shop/json.rb:2 Shop lib/shop.rb',
    'lib/shop.rb:3 File File',
    'lib/shop/json.rb:3 Rack::Utils Rack',
  ]);
});

test("links PHP's constant paths, and gives what is used from outside", async () => {
  const rows = await rowsOf({
    'public/index.php': `<?php
use Monolog\\Logger;
require dirname(__DIR__) . '/src/boot.php';
include 'boot.php';
include $page;`,
    'src/boot.php': '<?php',
  });
  expect(rows).toEqual([
    'public/index.php:2 Monolog\\Logger Monolog',
    'public/index.php:3 ../src/boot.php src/boot.php',
    'public/index.php:4 boot.php src/boot.php',
    'public/index.php:5 null null',
  ]);
});

test('links an include to the nearest file that fits, and a prototype to its body', async () => {
  const rows = await rowsOf({
    'a/include/list.h': 'int push(void);',
    'a/src/list.c':
      '#include <list.h>\n#include <time.h>\n#include "config.h"\nint push(void) { return MAX(1); }',
    'a/src/util/time.h': '#define MAX(a) a',
    'b/include/list.h': '',
  });
  expect(rows).toEqual([
    'a/include/list.h:1 push a/src/list.c',
    'a/src/list.c:1 <list.h> a/include/list.h',
    'a/src/list.c:2 <time.h> time.h',
    'a/src/list.c:3 config.h null',
  ]);
});

test('depends on an extension method only where the receiver may have it', async () => {
  const rows = await rowsOf({
    'Format.cs': 'public enum Format { Png }',
    'Formats.cs':
      'public static class Formats { public static string Suffix(this Format f) => ""; }',
    'Known.cs': 'class Known { string Of(Format f) => f.Suffix(); }',
    'Unknown.cs': 'class Unknown { string Of(Lib.Image i) => i.Format.Suffix(); }',
    'Outside.cs': 'class Outside { string Of(string name) => Path.Suffix(name); }',
  });
  expect(rows.filter((row) => row.endsWith('Formats.cs'))).toEqual([
    'Known.cs:1 Formats.Suffix Formats.cs',
    'Unknown.cs:1 Formats.Suffix Formats.cs',
  ]);
});

test('depends on a PHP class that a string names in full', async () => {
  const rows = await rowsOf({
    'src/Cart.php': '<?php namespace Shop; class Cart {}',
    'tests/Mocked.php': "<?php mock('Shop\\Cart');",
    'tests/Worded.php': "<?php say('Cart');",
  });
  expect(rows).toEqual(['tests/Mocked.php:1 Shop\\Cart src/Cart.php']);
});
