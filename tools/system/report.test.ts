import { makeFolder } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Browser, type Page } from 'playwright-core';

const CODEGENIE = join(__dirname, '../../apps/cli/bin/codegenie.js');
const ODD = `</script><img src=x onerror="document.title='changed'">`;

let browser: Browser;

beforeAll(async () => {
  const executablePath = ['chromium', 'chromium-browser']
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name)))
    .find((path) => fs.existsSync(path));
  if (executablePath === undefined) throw new Error('these tests need chromium on the PATH');
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

/** The built program's report on these files, with all that the page asked for or complained of. */
async function open(files: Record<string, string>) {
  const cwd = makeFolder();
  execFileSync(process.execPath, [CODEGENIE, 'report', '-C', makeFolder(files)], {
    cwd,
    stdio: 'pipe',
    env: { PATH: process.env.PATH, HOME: makeFolder() },
  });
  const url = pathToFileURL(join(cwd, 'codegenie-report.html')).href;
  const page = await browser.newPage({ offline: true });
  const incidents: string[] = [];
  page.on('console', (message) => incidents.push(message.text()));
  page.on('pageerror', (error) => incidents.push(error.message));
  page.on('request', (request) => request.url() !== url && incidents.push(request.url()));
  await page.goto(url);
  return { page, incidents };
}

function locked(packages: Record<string, object>) {
  const entries = Object.entries(packages).map(([name, entry]) => [`node_modules/${name}`, entry]);
  return JSON.stringify({ lockfileVersion: 3, packages: Object.fromEntries(entries) }, null, 1);
}

function namesIn(page: Page) {
  return page.locator('#packages td:first-child:visible').allInnerTexts();
}

test('a table of 10,000 packages is searched, filtered and paged from the keyboard', async () => {
  const many = Array.from({ length: 10_000 }, (_, n) => [
    `part-${n}`,
    { version: `1.0.${n}`, dev: n % 2 === 1 },
  ]);
  const { page, incidents } = await open({
    'package-lock.json': locked(Object.fromEntries(many)),
    'examples/a/package-lock.json': locked({ tea: { version: '2.0.0', license: 'ISC' } }),
  });
  const status = () => page.getByRole('status').innerText();
  expect(await status()).toBe('15 of 10,001');
  await page.getByRole('button', { name: 'Show more' }).press('Enter');
  expect(await namesIn(page)).toHaveLength(215);

  const search = page.getByRole('searchbox');
  await search.pressSequentially('PART-999');
  expect(await status()).toBe('11 of 11');
  await page.keyboard.press('Tab');
  await page.keyboard.type('dev');
  expect(await namesIn(page)).toEqual(['', 1, 3, 5, 7, 9].map((end) => `part-999${end}`));
  await search.fill('isc 2.0');
  expect([await status(), await namesIn(page)]).toEqual(['No package matches', []]);
  await page.getByLabel('Filter by scope').selectOption('');
  expect(await namesIn(page)).toEqual(['tea example']);
  await search.fill('');
  await page.getByLabel('Filter by role').selectOption('main');
  expect([await status(), incidents]).toEqual(['15 of 10,000', []]);
});

test('a name that looks like HTML is shown and found as text', async () => {
  const { page, incidents } = await open({
    'package.json': JSON.stringify({ name: ODD, version: ODD, scripts: { test: ODD } }),
    'package-lock.json': locked({
      odd: { name: ODD, version: ODD, license: ODD },
      b: { version: '1.0.0' },
    }),
    [`a${ODD}/Dockerfile`]: 'FROM node:20\n',
    '.github/workflows/ci.yml': JSON.stringify({ name: ODD, on: 'push', jobs: { [ODD]: {} } }),
  });
  await page.getByRole('searchbox').fill(ODD);
  expect(await namesIn(page)).toEqual([ODD]);
  expect(await page.locator('h1').innerText()).toBe(ODD);
  expect(await page.locator('#containers').innerText()).toContain(`a${ODD}/Dockerfile:1`);
  expect(await page.title()).toBe(`${ODD} · codegenie`);
  expect([await page.locator('img, script').count(), incidents]).toEqual([1, []]);
});

test('the arrow keys walk the graph, and light up what a project needs and what uses it', async () => {
  const project = (name: string, needed?: string) =>
    JSON.stringify({ name, dependencies: needed && { [needed]: '*' } });
  const { page } = await open({
    'package.json': JSON.stringify({ name: 'all', workspaces: ['*'] }),
    'web/package.json': project('web', 'cart'),
    'cart/package.json': project('cart', 'money'),
    'money/package.json': project('money'),
  });
  await page.getByRole('link', { name: 'Warnings' }).press('Tab');
  await page.keyboard.press('ArrowDown');
  const lit = ['user', 'chosen', 'needed'].map((kind) =>
    page.locator(`.node.${kind} text:not(.detail)`).allTextContents(),
  );
  expect(await Promise.all(lit)).toEqual([['web'], ['cart'], ['money']]);
});

test('the page follows the colour scheme, and unfolds a long table', async () => {
  const rules = Array.from({ length: 30 }, (_, n) => `/${n}/ @all\n`).join('');
  const { page, incidents } = await open({ CODEOWNERS: rules });
  const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  const last = page.getByText('CODEOWNERS:30');
  expect(await last.isVisible()).toBe(false);
  await page.getByText('All 30 rows').press('Enter');
  expect([await last.isVisible(), incidents]).toEqual([true, []]);
});
