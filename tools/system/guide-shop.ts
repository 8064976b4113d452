// The invented repositories, packages and advisories that the guides' output comes from.
import { osvRecord } from '@codegenie/testing';

const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;

export const RELEASES = {
  'tiny-money@2.1.0': { license: 'MIT', dependencies: { 'round-half': '^1.0.0' } },
  'round-half@1.0.0': {},
  'round-half@1.0.1': {},
  'round-half@1.2.0': {},
  'mini-template@3.0.0': {},
  'mini-template@3.0.2': {},
};

export const ADVISORIES = [
  osvRecord('EXAMPLE-1', 'mini-template', {
    fixed: '3.0.2',
    rating: 'CRITICAL',
    summary: 'Code injection through a template',
    entry: { ecosystem_specific: { affected_functions: ['(mini-template).compile'] } },
  }),
  osvRecord('EXAMPLE-2', 'round-half', {
    fixed: '1.0.1',
    rating: 'MODERATE',
    summary: 'An endless loop on a huge number',
  }),
];

/** The releases that the lock is made with, before the fixes are published. */
export const LOCKED = ['tiny-money@2.1.0', 'round-half@1.0.0', 'mini-template@3.0.0'];

export const SHOP = {
  'README.md': '# Shop\n\nA small web shop that sells tea.\n',
  '.gitignore': 'node_modules/\n.codegenie/\n*.html\n',
  CODEOWNERS: '* @acme/web\n/packages/cart/ @acme/payments\n',
  Dockerfile: 'FROM node:22-alpine\nUSER node\nEXPOSE 8080\n',
  '.github/workflows/ci.yml':
    'on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: npm ci\n      - run: npm test\n',
  'package.json': json({
    name: 'shop',
    private: true,
    workspaces: ['packages/*'],
    engines: { node: '>=20' },
    scripts: { test: 'node --test' },
  }),
  'packages/cart/package.json': json({
    name: '@shop/cart',
    version: '1.0.0',
    type: 'module',
    main: 'src/total.js',
    dependencies: { 'tiny-money': '^2.1.0' },
  }),
  'packages/cart/src/total.js': `import money from 'tiny-money';
import { discount } from './discount.js';

/** The price of a cart, in cents. */
export function total(items) {
  return money.sum(items) - discount(items);
}
`,
  'packages/cart/src/discount.js': `export function discount(items) {
  return items.length >= 10 ? 500 : 0;
}
`,
  'packages/cart/test/discount.test.js': `import { test } from 'node:test';
import { discount } from '../src/discount.js';

test('ten items get a discount', () => discount(new Array(10)));
`,
  'packages/web/package.json': json({
    name: '@shop/web',
    version: '1.0.0',
    type: 'module',
    dependencies: { '@shop/cart': '*', 'mini-template': '^3.0.0' },
  }),
  'packages/web/src/checkout.js': `import { total } from '@shop/cart';
import { compile } from 'mini-template';

export function checkoutPage(items) {
  return compile('Pay {{price}}')({ price: total(items) });
}
`,
  'packages/web/src/about.js': "export const about = 'We sell tea.';\n",
  'packages/web/test/checkout.test.js': `import { test } from 'node:test';
import { checkoutPage } from '../src/checkout.js';

test('the page has a price', () => checkoutPage([]));
`,
  'packages/web/test/about.test.js': `import { test } from 'node:test';
import { about } from '../src/about.js';

test('the page says what we sell', () => about);
`,
};

/** What the shop's branch has changed since `main`. */
export const CHANGE = {
  'packages/cart/src/discount.js': SHOP['packages/cart/src/discount.js'].replace('>= 10', '>= 5'),
};

export const BLOG = {
  '.nvmrc': '18\n',
  'package.json': json({ name: 'blog', dependencies: { 'mini-template': '^3.0.0' } }),
  'index.js': "import 'mini-template';\n",
};
