import { read } from '../src/settings/symbols/read';
import { expectMarks, indexed } from './indexed';

const HOSTS = {
  'src/com/shop/Cart.java':
    'package com.shop; public class Cart { public void total() {} public static class Line {} }',
  'src/com/other/Cart.java': 'package com.other; public class Cart {}',
  'buildSrc/src/Release.java': 'class Release { void dependencies() {} void total() {} }',
  'shop/cli.py': 'def main(): pass\nclass Worker: pass',
  'tools/cli.py': 'def main(): pass',
  'web/orders.ts': 'export function create() {}',
  'Basket.php': '<?php namespace App\\Shop; class Basket { function show() {} }',
  'Till.cs': 'namespace Shop.Web; class Till {}',
  'job.rb': 'module Billing\nclass SendJob; end\nend\nclass SweepJob; end',
};

/** Each definition that the file may use, as the folder that it is in and its name. */
async function usedBy(file: string, text: string) {
  const { symbols, all } = await indexed({ ...HOSTS, [file]: `\n${text}` });
  return all
    .filter((one) =>
      symbols
        .references(one)
        .some((use) => use.file === file && use.line === 2 && use.certainty === 'possible'),
    )
    .map((one) => `${one.file.split('/').at(-2) ?? ''}/${one.name}`);
}

test.each([
  ['beans.xml', '<bean class="com.shop.Cart"/>', ['shop/Cart']],
  ['beans.xml', '<bean class="com.shop.Cart$Line"/>', ['shop/Cart', 'shop/Line']],
  ['beans.xml', '<bean init-method="total"/>', ['src/total', 'shop/total']],
  ['AndroidManifest.xml', '<activity android:name=".shop.Cart"/>', ['shop/Cart']],
  ['AndroidManifest.xml', '<activity android:name=".Cart"/>', ['other/Cart', 'shop/Cart']],
  ['META-INF/services/java.sql.Driver', 'com.other.Cart', ['other/Cart']],
  ['spring.factories', 'org.a.Listener=com.other.Cart,com.shop.Cart', ['other/Cart', 'shop/Cart']],
  ['template.yaml', 'Handler: com.shop.Cart::total', ['shop/Cart', 'shop/total']],
  ['serverless.yml', '  handler: web/orders.create\r', ['web/create']],
  ['pyproject.toml', 'shop = "shop.cli:main"', ['shop/main']],
  ['setup.cfg', 'shop = shop:main', ['shop/main']],
  ['Procfile', 'web: gunicorn -k shop.cli.Worker tools.cli:main', ['shop/Worker', 'tools/main']],
  ['routes.yaml', String.raw`controller: App\Shop\Basket::show`, ['/Basket', '/show']],
  ['composer.json', String.raw`"App\\Shop\\Basket::show"`, ['/Basket', '/show']],
  ['web.config', '<add type="Shop.Web.Till, Shop"/>', ['/Till']],
  ['schedule.yml', 'class: "Billing::SendJob"', ['/Billing', '/SendJob']],
  ['schedule.yml', 'class: SweepJob', ['/SweepJob']],
  ['app/build.gradle', 'release { total() }', ['src/total']],
  [
    'build.gradle.kts',
    'tasks.register<Release>("a") { mainClass = "com.shop.Cart" }',
    ['src/Release', 'shop/Cart'],
  ],
])('%s: %s may use %j', async (file, text, used) => {
  expect((await usedBy(file, text)).sort()).toEqual(used.sort());
});

test.each([
  ['a.yml', 'name: Cart total main'],
  ['a.properties', 'cart.total=1'],
  ['a.xml', '<a class="org.vendor.Cart" xsi:main="x"/>'],
  ['build.gradle', 'dependencies {}'],
  ['build.gradle', "// total\nprintln 'total'"],
])('%s: %s uses nothing', async (file, text) => {
  expect(await usedBy(file, text)).toEqual([]);
});

test.each([
  'password: Correct.Horse',
  'db.secret=correct.horse.Horse',
  'login: admin:horse',
  'url: https://john.doe:horse@example.com',
  `auth: eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.Horse${'a'.repeat(30)}`,
])('keeps no part of %s', async (text) => {
  expect(JSON.stringify(await read(text, '.yml'))).not.toMatch(/horse/i);
});

test('reads the methods that annotations name', () =>
  expectMarks({
    'ATest.java': `class ATest {
  static void prices() {}
  static void adds() {}
  @MethodSource({ "other", "prices" }) // → prices?
  @DisplayName("prices")
  void total(int price) {}
  @Bean(destroyMethod = "prices") // → prices?
  void open() {}
  @MethodSource // → adds@3
  void adds(int price) {}
}`,
    'B.cs': `class B {
  static int Cases;
  [MemberData("Cases")] // → Cases?
  [Trait("Cases")]
  void Total() {}
}`,
    'lib.rs': `fn usual_port() -> u16 { 80 }
struct Config {
  #[serde(default = "usual_port")] // → usual_port?
  #[serde(rename = "usual_port")]
  port: u16,
}`,
    'C.php': `<?php class C {
  function onRequest() {}
  static function getSubscribedEvents() {
    return [KernelEvents::REQUEST => [['first', 1], ['onRequest', 2]], // → onRequest?
      'label' => 'onRequest'];
  }
}`,
  }));

test('names a file that has too many names to read', async () => {
  const { warnings } = await indexed({ 'a.xml': 'a.B '.repeat(50_001) });
  expect(warnings).toMatchObject([{ code: 'FILE_TOO_LARGE', file: 'a.xml' }]);
});
