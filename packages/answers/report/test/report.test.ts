import { collect } from '@codegenie/gather';
import { makeFolder, SHOP } from '@codegenie/testing';
import fc from 'fast-check';
import { report } from '../src';
import { layersOf, linksIn } from '../src/layout';
import { markup } from '../src/markup';

const know = (files: Record<string, string>) =>
  collect(makeFolder(files), { cache: false, home: makeFolder() });

const OPTIONS = { commit: 'a'.repeat(40), toolVersion: '1.2.3' };

const pageOf = async (files: Record<string, string>) => report(await know(files), OPTIONS);
const tagsOf = (page: string) => page.replaceAll('<wbr>', '').match(/<[a-z/][^\s>]*/g);
const textOf = (page: string) =>
  page
    .replaceAll('<wbr>', '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ');

test('says what each probe found, and where', async () => {
  const text = textOf(
    await pageOf({
      ...SHOP,
      'compose.yaml': 'services:\n  db:\n    image: postgres:16\n    ports: ["5432"]\n',
      'k8s/pod.yaml':
        'apiVersion: v1\nkind: Pod\nmetadata: { name: till }\nspec: { containers: [{ image: till:1 }] }\n',
      'k8s/kustomization.yaml': 'resources: [pod.yaml]\n',
      'chart/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 3.0.0\n',
      'main.tf': 'module "net" {\n  source = "./net"\n}\n',
      'broken/package.json': '{',
    }),
  );
  for (const expected of [
    'shop The work tree at aaaaaaaaaaaa ',
    '5 packages, 3 direct',
    /money direct 2.1.0 npm runtime package-lock.json:\d+/,
    'push test line&nbsp;3 .github/workflows/ci.yml',
    'node:20@sha256:00000000… app Dockerfile:2',
    'db postgres:16 5432 compose.yaml:2',
    'till Pod till:1 k8s/pod.yaml:',
    'shop 3.0.0 0 chart/Chart.yaml',
    'net module ./net main.tf:1',
    '/README.md no one CODEOWNERS:3',
    /Warnings \d warnings? .* broken\/package.json/,
  ])
    expect(text).toMatch(expected);
});

test('is the same from any folder', async () => {
  expect(await pageOf(SHOP)).toBe(await pageOf(SHOP));
});

test('an earlier report is not counted as source', async () => {
  const page = await pageOf({ 'a.js': 'run();\n' });
  expect(await pageOf({ 'a.js': 'run();\n', 'codegenie-report.html': page })).toBe(page);
});

test('an empty folder gets a page, and a nameless one takes the title of its README', async () => {
  expect(textOf(await pageOf({}))).toMatch(/Repository report .*Projects None found/);
  expect(await pageOf({ 'README.md': '# Tea\n' })).toContain('<h1>Tea</h1>');
});

test('a name adds no tag to the page', async () => {
  const named = (name) =>
    pageOf({
      'package.json': JSON.stringify({
        name,
        version: name,
        scripts: { test: name },
        dependencies: { [name]: '1.0.0' },
      }),
      [`a${name}/Dockerfile`]: 'FROM node:20\n',
    });
  expect(tagsOf(await named('</script><img onerror="a()">'))).toEqual(tagsOf(await named('tea')));
});

test('markup escapes text once, at any depth, and spells out what is invisible', () => {
  const inner = markup`<b title="${`"'`}">${'<&>\u202E'}</b>`;
  expect(String(markup`${[inner, [0, false, null, '<']]}`)).toBe(
    '<b title="&#34;&#39;">&#60;&#38;&#62;\\u202e</b>0&#60;',
  );
});

test('of a great many projects the most linked are drawn, and all are listed', async () => {
  const members = Array.from({ length: 410 }, (_, n) => [
    `p/${n}/package.json`,
    JSON.stringify({
      name: `@a/${'long-'.repeat(9)}${n}`,
      dependencies: n > 20 ? { base: '*' } : {},
    }),
  ]);
  const page = await pageOf({
    'package.json': '{ "workspaces": ["p/*"] }',
    'p/z/package.json': '{ "name": "base" }',
    ...Object.fromEntries(members),
  });
  expect(page.match(/<g class="node/g)).toHaveLength(400);
  expect(page).toContain('base (p/z/package.json): depends on 0, used by 389');
  expect(page).toContain('>long-lon…ng-long-long-long-long-409</text>');
  expect(page).toContain('All 412 rows');
});

test('a project is above what it needs, and only a link that others imply is hidden', () => {
  const needs = [[1, 2], [2], [], []];
  expect(layersOf(needs)).toEqual({ layers: [[0], [1], [2]], loners: [3] });
  expect(linksIn(needs, (node) => node).filter(({ isImplied }) => isImplied)).toMatchObject([
    { from: 0, to: 2 },
  ]);
});

test('every project gets one place, whatever the cycles', () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(7)), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(graphs, (needs) => {
      const { layers, loners } = layersOf(needs);
      expect([...layers.flat(), ...loners].sort()).toEqual([...needs.keys()]);
    }),
    { seed: 1 },
  );
});

test('names what it may lack, and hides the packages past the first rows', async () => {
  const dependencies = Object.fromEntries(
    Array.from({ length: 17 }, (_, n) => [`p${n}`, '^1.0.0']),
  );
  const manifests = ['a', 'b', 'c', 'd'].map((name) => [
    `${name}/package.json`,
    JSON.stringify({ name, dependencies }),
  ]);
  const page = await pageOf(Object.fromEntries(manifests));
  expect(textOf(page)).toMatch(/Not known .*transitive npm packages.* c\/package.json and 1 more/);
  const rows = page.match(/<tr data-scope[^>]*>/g);
  expect(rows.findIndex((row) => row.includes(' hidden'))).toBe(15);
  expect(textOf(page)).toContain('p0 direct not locked');
});
