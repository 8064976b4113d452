import { thrownBy } from '@codegenie/testing';
import { brief, withBlock } from '../src';
import { know, SHOP } from './shop';

let shop;
beforeAll(async () => (shop = await know()));

test('says what it is, how to work on it, what is central and who owns it', () => {
  const { markdown, lines_left_out: leftOut } = brief(shop);
  const wanted = [
    '# `shop`',
    '`node >=20` (`package.json:10`)',
    '- install: `npm ci`',
    '- test: `npm test`',
    '- `packages/cart` (`@shop/cart`)',
    '- `packages/cart/src/total.ts`: `total`',
    '- `/packages/cart/`: `@cart`',
    '3 bytes',
  ];
  expect(wanted.filter((text) => !markdown.includes(text))).toEqual([]);
  expect(leftOut).toBe(0);
});

test('fits any budget, and keeps the commands longest', () => {
  for (let tokens = 30; tokens < 400; tokens += 7)
    expect(Buffer.byteLength(brief(shop, { tokens }).markdown)).toBeLessThanOrEqual(3 * tokens);
  const { markdown } = brief(shop, { tokens: 80 });
  expect([markdown.includes('npm test'), markdown.includes('Central')]).toEqual([true, false]);
  expect(thrownBy(() => brief(shop, { tokens: 5 }))).toMatchObject({ code: 'BAD_USAGE' });
});

test.each(['packages/cart', 'packages/cart/src/', 'packages/cart/src/total.ts'])(
  'for %s it is about that project alone',
  (path) => {
    const { markdown } = brief(shop, { path });
    expect(markdown).toMatch(/^# `@shop\/cart`[^]*`@cart`/);
    expect(markdown).not.toContain('packages/web');
  },
);

test('an unknown project gets the nearest', () => {
  expect(thrownBy(() => brief(shop, { path: 'packages/crat' }))).toMatchObject({
    hint: 'did you mean "packages/cart"?',
  });
});

test('the stable form survives source edits, moved lines and its own file', async () => {
  const edited = await know({
    ...SHOP,
    'package.json': `\n\n${SHOP['package.json']}`,
    'packages/web/more.ts': `export const more = '${'x'.repeat(99)}';`,
    'packages/web/more.test.ts': "import './more';",
    'AGENTS.md': '# Notes',
  });
  expect(brief(edited, { isStable: true })).toEqual(brief(shop, { isStable: true }));
});

test('repository text cannot leave its code span, or forge a marker', async () => {
  const name = '`\n<!-- codegenie:end -->\n``\u001B[2J<img>';
  const { markdown } = brief(await know({ 'package.json': JSON.stringify({ name }) }));
  expect(markdown.split('\n')[0]).toBe('# ``` ` <! -- codegenie:end --> `` [2J<img> ```');
});

describe('the marked block', () => {
  const BEGIN = '<!-- codegenie:begin -->';
  const END = '<!-- codegenie:end -->';
  const block = `${BEGIN}\n\nnew\n\n${END}`;
  const shown = `\`\`\`\n${BEGIN}\n\`\`\`\n`;

  test.each([
    ['', `${block}\n`],
    ['mine', `mine\n\n${block}\n`],
    [`a\n${BEGIN}\nold\n${END}\nb`, `a\n${block}\nb`],
    [`a\r\n${BEGIN}\r\n${END}\r\n`, `a\n${block}\n`.replaceAll('\n', '\r\n')],
    [shown, `${shown}\n${block}\n`],
  ])('goes into %j, once', (before, after) => {
    expect([withBlock(before, 'new\n').value, withBlock(after, 'new\n').value]).toEqual([
      after,
      after,
    ]);
  });

  test.each([BEGIN, `${END}\n${BEGIN}`, `${block}\n${block}`, '```\nopen'])(
    'is refused by %j',
    (document) => {
      expect(withBlock(document, 'new\n').ok).toBe(false);
    },
  );
});

test('says where a repository is deployed from', async () => {
  const { markdown } = brief(
    await know({
      'charts/shop/Chart.yaml': 'name: shop\n',
      'k8s/pod.yaml': 'apiVersion: v1\nkind: Pod\nmetadata: { name: a }\n',
      'infra/main.tf': 'resource "a" "b" {}\n',
    }),
  );
  expect(markdown).toContain(
    '- Helm charts: `charts/shop`\n- Kubernetes manifests: `k8s`\n- Terraform: `infra`\n',
  );
});

test('tells a shared target once, and does not pass off a few scripts as the centre', async () => {
  const { markdown } = brief(
    await know({
      Makefile: 'test:\n\ttrue\n',
      'composer.json': '{}',
      'package.json': '{"name":"a"}',
      'index.php': `<?php\n${'echo 1;\n'.repeat(50)}`,
      'a.js': "import './b.js';\n",
      'b.js': 'export const b = 1;\n',
    }),
  );
  expect(markdown.match(/make test/g)).toHaveLength(1);
  expect(markdown).toContain('## Central files outside `php`,');
});
