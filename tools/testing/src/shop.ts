const json = (value: unknown): string => JSON.stringify(value, null, 1);

const LOCK = {
  lockfileVersion: 3,
  packages: {
    '': { name: 'shop', workspaces: ['packages/*'], devDependencies: { vitest: '^1.0.0' } },
    'packages/cart': {
      name: '@shop/cart',
      dependencies: { money: '^2.0.0', fmt: 'npm:digits@^1.0.0' },
    },
    'packages/web': { name: '@shop/web', dependencies: { '@shop/cart': '*' } },
    'node_modules/@shop/cart': { link: true, resolved: 'packages/cart' },
    'node_modules/@shop/web': { link: true, resolved: 'packages/web' },
    'node_modules/money': { version: '2.1.0', dependencies: { round: '^1.0.0' } },
    'node_modules/round': { version: '1.0.0', dependencies: { money: '^2.0.0' } },
    'node_modules/fmt': { name: 'digits', version: '1.0.0' },
    'node_modules/vitest': { version: '1.0.0', dev: true, dependencies: { round: '^0.9.0' } },
    'node_modules/vitest/node_modules/round': { version: '0.9.0', dev: true },
  },
};

/** A small npm workspace with a lock, owners, tests, an image and a CI job. */
export const SHOP = {
  'README.md': '# Shop\n',
  CODEOWNERS: '* @all\n/packages/cart/ @cart\n/README.md\n',
  'package.json': json({
    ...LOCK.packages[''],
    engines: { node: '>=20' },
    scripts: { build: 'tsc', test: 'vitest run' },
  }),
  'package-lock.json': json(LOCK),
  Dockerfile: `FROM node:20@sha256:${'0'.repeat(64)} AS build\nFROM build\nUSER app\n`,
  '.github/workflows/ci.yml': 'on: push\njobs:\n  test:\n    steps:\n      - run: npm test\n',
  'packages/cart/package.json': json({ ...LOCK.packages['packages/cart'], main: 'src/index.ts' }),
  'packages/cart/src/index.ts': "export { total } from './total';\n",
  'packages/cart/src/total.ts':
    "import money from 'money';\nimport 'fmt/all';\nexport const total = money;\n",
  'packages/cart/src/total.test.ts': "import { total } from './total';\n",
  'packages/cart/src/alone.test.ts': 'test();\n',
  'packages/cart/src/fixtures/tea.json': '{}',
  'packages/cart/schema.sql': 'select 1;\n',
  'packages/web/package.json': json(LOCK.packages['packages/web']),
  'packages/web/page.ts':
    "import { total } from '@shop/cart';\nimport './page.css';\nimport(total);\n",
  'packages/web/page.css': 'a {}\n',
  'packages/web/page.test.ts': "import './page';\n",
};
