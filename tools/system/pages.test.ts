// The report and the inventory in a real browser, made by the built programs.
import { encodeUse, explorerPage } from '@codegenie/explorer';
import { makeFolder, osvFiles, osvRecord } from '@codegenie/testing';
import axe from 'axe-core';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type Page } from 'playwright-core';

const CODEGENIE = join(__dirname, '../../apps/cli/bin/codegenie.js');
const FLEET = join(__dirname, '../../apps/fleet/bin/codegenie-fleet.js');
const ODD = `</script><img src=x onerror="document.title='changed'">`;
const HOME = makeFolder();

let browser: Browser;
let shop: string;
let inventory: string;

function run(program: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, HOME };
  const { status, stderr } = spawnSync(process.execPath, [program, ...args], { env });
  if (status !== 0) throw new Error(String(stderr));
}

function reportOn(files: Record<string, string>) {
  const file = join(makeFolder(), 'report.html');
  run(CODEGENIE, 'report', '-C', makeFolder(files), '-o', file);
  return file;
}

function locked(packages: Record<string, object>) {
  const entries = Object.entries(packages).map(([name, entry]) => [`node_modules/${name}`, entry]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, 1);
}

function shopFiles() {
  const project = (name: string, dependencies = {}, devDependencies = {}) => [
    `${name}/package.json`,
    JSON.stringify({ name, version: '1.0.0', dependencies, devDependencies }),
  ];
  const parts = Array.from({ length: 10_000 }, (_, n) => [
    `part-${n}`,
    { version: `1.0.${n}`, dev: n % 2 === 1 },
  ]);
  return Object.fromEntries([
    ['package.json', JSON.stringify({ name: 'shop', description: 'Tea', workspaces: ['*'] })],
    ['package-lock.json', locked({ ...Object.fromEntries(parts), part: { version: '2.0.0' } })],
    ['web/Dockerfile', `FROM registry.example.com/${'long'.repeat(30)}:20\nEXPOSE 80\n`],
    ['web/index.js', "require('part');\n"],
    project('web', { cart: '*', money: '*', part: '^2.0.0' }),
    project('cart', { money: '*' }),
    project('money', {}, { cart: '*' }),
  ]);
}

beforeAll(async () => {
  const executablePath = ['chromium', 'chromium-browser']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .find((path) => fs.existsSync(path));
  if (executablePath === undefined) throw new Error('these tests need chromium on the PATH');
  browser = await chromium.launch({ executablePath });

  const flaw = osvRecord('GHSA-tea', 'part', { fixed: '2.0.1', rating: 'HIGH', summary: ODD });
  run(CODEGENIE, 'advisories', 'import', makeFolder(osvFiles(flaw)));
  shop = reportOn(shopFiles());
  const members = ['2.0.0', '2.0.1'].map((version, at) =>
    makeFolder({
      'package-lock.json': locked({ part: { version } }),
      Dockerfile: `FROM node:${['20', '20.6.0'][at]}\n`,
    }),
  );
  const list = ['--repos', join(makeFolder({ 'repos.txt': members.join('\n') }), 'repos.txt')];
  inventory = join(makeFolder(), 'inventory.html');
  run(FLEET, 'gather', '--worktree', ...list);
  run(FLEET, 'inventory', '-o', inventory, ...list);
}, 120_000);

afterAll(() => browser?.close());

/** With all that the page asked for or complained of. */
async function open(file: string, hash = '', options = {}) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ offline: true, ...options });
  const incidents: string[] = [];
  page.on('console', (message) => incidents.push(message.text()));
  page.on('pageerror', (error) => incidents.push(error.message));
  page.on('request', (request) => request.url().startsWith(url) || incidents.push(request.url()));
  await page.goto(url + hash);
  return { page, incidents };
}

const namesIn = (page: Page, table = 'Packages') =>
  page.getByRole('table', { name: table }).locator('td:first-child a:first-child').allInnerTexts();

const isFocusInView = (page: Page) =>
  page.evaluate(`(() => {
    const { top, bottom, left } = document.activeElement.getBoundingClientRect();
    return document.activeElement !== document.body && bottom > 0 && top < innerHeight && left < innerWidth;
  })()`);

test('10,000 packages are searched and filtered from the keyboard, and Back keeps all in step', async () => {
  const { page, incidents } = await open(shop, '#/packages');
  const search = page.getByRole('searchbox');
  await search.pressSequentially('PART');
  expect((await namesIn(page))[0]).toBe('part');
  await search.fill('part@>=1.0.9990 <2');
  await page.getByLabel('Filter by scope').selectOption('dev');
  const rows = [1, 3, 5, 7, 9].map((end) => `part-999${end}`);
  expect(await namesIn(page)).toEqual(rows);

  await page.getByRole('link', { name: 'part-9995' }).press('Enter');
  expect(await page.locator('h2').innerText()).toBe('part-9995');
  await page.goBack();
  const state = async () => [
    await search.inputValue(),
    await page.getByLabel('Filter by scope').inputValue(),
    await namesIn(page),
  ];
  expect(await state()).toEqual(['part@>=1.0.9990 <2', 'dev', rows]);
  await page.reload();
  expect([await state(), incidents]).toEqual([['part@>=1.0.9990 <2', 'dev', rows], []]);
});

test('the focus stays in view when rows are added, a row is opened, and Back returns to it', async () => {
  const { page } = await open(shop, '#/packages');
  await page.getByRole('button', { name: 'Show 200 more' }).press('Enter');
  expect(await isFocusInView(page)).toBe(true);
  await page.keyboard.press('Tab');
  const name = await page.locator(':focus').innerText();
  await page.keyboard.press('Enter');
  expect([await page.locator('h2').innerText(), await isFocusInView(page)]).toEqual([name, true]);
  await page.goBack();
  expect([await page.locator(':focus').innerText(), await isFocusInView(page)]).toEqual([
    name,
    true,
  ]);
});

test('the overview leads from a vulnerability to the import that it comes by', async () => {
  const { page, incidents } = await open(shop);
  await page.getByRole('link', { name: '1 high' }).click();
  await page.getByRole('link', { name: 'part', exact: true }).first().click();
  expect(await page.getByRole('table', { name: 'Imported by' }).innerText()).toContain(
    'web/index.js:1',
  );
  expect(await page.getByRole('table', { name: 'Vulnerabilities' }).innerText()).toContain(ODD);
  expect(incidents).toEqual([]);
});

test('a project in a cycle is found in a few keys, drawn as both, and no line crosses a box', async () => {
  const { page } = await open(shop, '#/graph');
  const crossings = await page.evaluate(`(() => {
    const boxes = [...document.querySelectorAll('.box rect')].map((rect) => rect.getBBox());
    const points = [...document.querySelectorAll('.line')].flatMap((line) =>
      Array.from({ length: 200 }, (_, n) => line.getPointAtLength((n * line.getTotalLength()) / 199)));
    return [points.length, points.filter(({ x, y }) =>
      boxes.some((b) => x > b.x + 1 && x < b.x + b.width - 1 && y > b.y && y < b.y + b.height)).length];
  })()`);
  expect(crossings).toEqual([800, 0]);
  await page.getByRole('searchbox').pressSequentially('car');
  await page.keyboard.press('Enter');
  expect(await page.locator('.box title').allTextContents()).toEqual([
    'cart: pinned',
    'money: each uses the other',
    'web: this uses it',
  ]);
  expect([await page.locator('.line.dev').count(), await isFocusInView(page)]).toEqual([1, true]);
});

test('a name that looks like HTML is shown and found as text', async () => {
  const { page, incidents } = await open(
    reportOn({
      'package.json': JSON.stringify({ name: ODD, version: ODD, scripts: { test: ODD } }),
      'package-lock.json': locked({ odd: { name: ODD, version: ODD, license: ODD } }),
      [`a${ODD}/Dockerfile`]: 'FROM node:20\n',
    }),
  );
  expect([await page.locator('h1').innerText(), await page.title()]).toEqual([
    ODD,
    `${ODD} · codegenie`,
  ]);
  await page.getByRole('searchbox').fill(ODD);
  expect(await page.locator('main').innerText()).toContain(`a${ODD}/Dockerfile:1`);
  await page.getByRole('table', { name: 'Packages' }).getByRole('link', { name: ODD }).click();
  expect(await page.locator('h2').innerText()).toBe(ODD);
  expect([await page.locator('img').count(), incidents]).toEqual([0, []]);
});

test('the inventory has each version’s users, runtimes by release, and the fleet’s vulnerabilities', async () => {
  const { page, incidents } = await open(inventory);
  expect(await page.getByRole('table', { name: 'Runtimes' }).locator('td').allInnerTexts()).toEqual(
    ['node', '2', '20'],
  );
  await page.getByRole('searchbox').pressSequentially('part@<2.0.1');
  await page.keyboard.press('Enter');
  const users = page.getByRole('table', { name: 'Users' }).locator('tbody tr');
  expect(await users.allInnerTexts()).toEqual([
    expect.stringMatching(/2\.0\.0\s+package-lock.json:4/),
  ]);
  expect([await namesIn(page, 'Vulnerabilities'), incidents]).toEqual([['GHSA-tea'], []]);
});

test('in a fleet of 1,000, the rarest package is found, and so is the last user of the commonest', async () => {
  const everyone = Array.from({ length: 1000 }, (_, repository) => repository);
  const item = (name: string, users: number[]) => {
    const uses = users.map((repository) => encodeUse({ repository, file: 0, line: 9, traits: [] }));
    const versions = [{ text: '1.0.0', repositories: users.length, uses: uses.join('') }];
    return {
      kind: 'package',
      ecosystem: 'gem',
      scheme: 'gem',
      name,
      repositories: users.length,
      versions,
    };
  };
  const html = explorerPage(
    {
      page: 'fleet',
      repositories: everyone.map((n) => ({
        name: `acme/r${n}`,
        commit: null,
        gatheredAt: '2026-01-01',
        languages: [],
      })),
      files: ['Gemfile.lock'],
      items: Array.from({ length: 20_000 }, (_, n) =>
        item(`gem${n}`, n < 500 ? everyone : [n % 1000]),
      ),
      problems: [],
      doubts: [],
      vulnerabilities: { flaws: [], checked: [], doubts: [], warnings: [] },
    },
    '1',
  );
  const { page } = await open(join(makeFolder({ 'a.html': html }), 'a.html'));
  await page.getByRole('searchbox').fill('gem19999');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'acme/r999' }).click();
  expect(await page.locator('h3', { hasText: 'Packages' }).innerText()).toBe('Packages 520');
  await page.getByRole('link', { name: 'gem0', exact: true }).click();
  for (let shown = 50; shown < 1000; shown += 200) await page.getByRole('button').click();
  expect((await namesIn(page, 'Users')).at(-1)).toBe('acme/r999');
});

test.each([
  ['light', 1280],
  ['dark', 390],
])(
  'in the %s at %i px, views pass axe and nothing is cut off',
  async (colorScheme, width) => {
    const options = { colorScheme, viewport: { width, height: 800 } };
    const views = [
      [shop, ['', 'project?id=web', 'graph?id=cart', 'packages?q=part-99', 'package?id=npm:part']],
      [inventory, ['', 'repositories', 'runtime?id=node', 'vulnerability?id=GHSA-tea']],
    ] as const;
    for (const [file, hashes] of views) {
      const { page } = await open(file, '', options);
      await page.evaluate(axe.source);
      for (const hash of hashes) {
        await page.evaluate(`location.hash = ${JSON.stringify(`#/${hash}`)}`);
        const found = await page.evaluate(`axe.run().then(({ violations }) => ({
        title: document.querySelector('h2').textContent,
        violations: violations.map(({ id, nodes }) => id + ' ' + nodes[0].html),
        cut: [...document.querySelectorAll('td, dd')].filter((cell) => cell.getBoundingClientRect().right > innerWidth).length,
        width: document.documentElement.scrollWidth,
      }))`);
        expect({ hash, ...found }).toEqual({
          hash,
          title: expect.not.stringContaining('Not found'),
          violations: [],
          cut: 0,
          width,
        });
      }
    }
  },
  120_000,
);
