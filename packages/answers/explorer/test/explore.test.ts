/** @jest-environment jsdom */
import { siteOf } from '../src/site';
import { start } from '../src/ui/start';
import { fleetData, NO_VULNERABILITIES, reportData } from './samples';

// Browsers have these, and jsdom does not.
window.structuredClone = (value) => JSON.parse(JSON.stringify(value));
window.scrollTo = () => undefined;
Element.prototype.scrollIntoView = () => undefined;

const all = (selector) => [...document.querySelectorAll(selector)];
const textOf = (selector = 'main') =>
  all(selector)
    .map((one) => one.textContent)
    .join('\n');
const rowsOf = (title) =>
  all(`table[aria-label="${title}"] tbody tr`).map((row) =>
    [...row.children].map((cell) => cell.textContent).join(' | '),
  );
const namesIn = (title) =>
  all(`table[aria-label="${title}"] td:first-child a:first-child`).map((one) => one.textContent);

let listening;

function open(data, hash = '') {
  document.body.innerHTML = '<div id="app"></div>';
  history.replaceState(null, '', `/${hash}`);
  for (const [type, listener] of listening?.mock.calls ?? []) removeEventListener(type, listener);
  listening?.mockRestore();
  listening = jest.spyOn(window, 'addEventListener');
  start(siteOf(data), document.getElementById('app'));
}

function click(text) {
  all('a, button')
    .findLast((one) => one.textContent.endsWith(text))
    .dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }));
}

function type(value, selector = 'input', event = 'input') {
  Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event(event));
}

const enter = () =>
  document.querySelector('input').dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
const back = () =>
  new Promise((resolve) => {
    addEventListener('popstate', resolve, { once: true });
    history.back();
  });

test.each([
  ['report', reportData(), 40],
  ['inventory', fleetData({ problems: [{ target: 'acme/web', reason: 'failed' }] }), 25],
])('every link in the %s leads to a view', (_name, data, least) => {
  const seen = new Set(['#/']);
  for (const href of seen) {
    open(data, href);
    expect([href, textOf('h2')]).not.toEqual([href, 'Not found']);
    for (const link of all('a').map((one) => one.getAttribute('href')))
      if (!link.includes('part-')) seen.add(link);
  }
  expect(seen.size).toBeGreaterThan(least);
  open(data, '#/package?id=npm:none');
  expect(textOf('h2')).toBe('Not found');
});

describe('the report', () => {
  test('opens with what needs attention, and names every language', () => {
    open(reportData());
    expect(textOf('header')).toContain('Sells tea');
    expect(rowsOf('Needs attention')).toEqual([
      'vulnerabilities | 2 high, 1 possible',
      'stale lock | package-lock.json does not match its manifest',
      'runtime conflict | web node 18 Dockerfile:1',
      'not known | the jobs of Travis',
      'warning | the advisories are old',
    ]);
    expect(all('.shares li')).toHaveLength(15);
  });

  test('without advisories says "not known", and never that there are none', () => {
    open(reportData({ vulnerabilities: NO_VULNERABILITIES, doubts: [] }));
    expect(textOf('.figures')).toContain('Vulnerabilities Not known');
    click('Vulnerabilities Not known');
    expect(textOf()).toContain('Not known: the page was made without advisories');
  });

  test('has a project’s facts, and both what it uses and what uses it', () => {
    open(reportData(), '#/project?id=web');
    expect(textOf('.facts')).toMatch(/typescript \(3 files\).*node 20.*node:18.*80, 443.*@web/);
    expect(rowsOf('Commands')).toEqual(['build | build web | web | web/package.json']);
    expect(rowsOf('Uses')).toEqual(['cart | runtime', 'tools | development']);
    expect(rowsOf('Used by')).toEqual(['demo example | runtime']);
  });

  test('has a package’s versions, chains, importers and flaws', () => {
    open(reportData(), '#/package?id=npm:leaf');
    expect(rowsOf('Versions')).toHaveLength(2);
    expect(rowsOf('Pulled in through')).toEqual([
      'web → leaf-extra@1.0.0 → leaf@1.0.0 | web/package.json:4',
    ]);
    expect(rowsOf('Imported by')).toEqual(['web/index.ts:3 | 1.0.0']);
    expect(namesIn('Vulnerabilities')).toEqual(['X-1']);
  });

  test.each([
    ['leaf', ['leaf', '@types/leaf', 'leaf-extra']],
    ['LEAF@>=2', ['leaf']],
    ['@types/leaf@1', ['@types/leaf']],
    ['loose@1.5.0', ['loose']],
    ['loose@2', []],
    ['isc', ['leaf']],
  ])('finds %s, the exact name first', (typed, names) => {
    open(reportData(), '#/packages');
    type(typed);
    expect(namesIn('Packages')).toEqual(names);
  });

  test('says that a range is none, and that no match is no proof while there are gaps', () => {
    open(reportData(), '#/packages?q=leaf@>>1');
    expect(textOf()).toContain('">>1" is no range');
    type('nothing');
    expect(textOf()).toContain('No match among the packages that could be read');
  });

  test('keeps the filter, the rows and the focus in step with Back', async () => {
    open(reportData(), '#/packages');
    type('part');
    type('runtime', '[aria-label="Filter by scope"]', 'change');
    click('Show 200 more');
    expect(document.activeElement.textContent).toContain('part-50');
    click('part-77');
    expect([
      textOf('h2'),
      document.activeElement.tagName,
      document.querySelector('input').value,
    ]).toEqual(['part-77', 'H2', '']);
    await back();
    expect(all('input, [aria-label="Filter by scope"]').map(({ value }) => value)).toEqual([
      'part',
      'runtime',
    ]);
    expect([namesIn('Packages').length, document.activeElement.textContent]).toEqual([
      250,
      'part-77',
    ]);
  });

  test('searches everything from any view, and Enter opens the best', async () => {
    open(reportData(), '#/project?id=web');
    type('a');
    type('alias-x-1');
    enter();
    expect(textOf('h2')).toBe('X-1');
    await back();
    await back();
    expect(textOf('h2')).toBe('web');
  });

  test('draws a cycle both ways, and tells development links apart', () => {
    open(reportData(), '#/graph');
    type('cart');
    enter();
    expect(all('.box').map((box) => box.querySelector('title').textContent)).toEqual([
      'cart: pinned',
      'money: each uses the other',
      'web: this uses it',
    ]);
    expect(
      all('.line')
        .map((line) => line.getAttribute('class'))
        .sort(),
    ).toEqual(['line dev user', 'line runtime dependency', 'line runtime user']);
    type('runtime', 'select', 'change');
    expect(all('.line.dev')).toEqual([]);
  });

  test('draws the most used of many projects first', () => {
    const [base] = reportData().projects;
    const projects = Array.from({ length: 60 }, (_, n) => ({
      ...base,
      id: `p${n}`,
      name: `${'long-'.repeat(9)}${n}`,
      uses: [n - 1, 0]
        .filter((to, at) => to >= 0 && n > at)
        .map((to) => ({ id: `p${to}`, isDev: false })),
    }));
    open(reportData({ projects }), '#/graph');
    expect([all('.box').length, textOf('figcaption')]).toEqual([
      24,
      expect.stringContaining('of 60 linked'),
    ]);
    click('Draw all.');
    expect([all('.box').length, all('.line').length]).toEqual([60, 59]);
  });

  test('shows text as text', () => {
    open(reportData({ name: '<img src=x>\u202E' }));
    expect([textOf('h1'), all('img')]).toEqual(['<img src=x>\\u202e', []]);
  });
});

describe('the inventory', () => {
  test('finds name@range, and lists its users with their lines', () => {
    open(fleetData());
    type('leaf@>=2');
    expect(rowsOf('Packages')).toEqual(['leaf npm | 1 | 2.0.0 ×1']);
    enter();
    expect(rowsOf('Users')).toEqual(['acme/web | 2.0.0 | package.json:5 dev']);
  });

  test('groups runtimes by release, and tells CI from production', () => {
    open(fleetData(), '#/runtime?id=node');
    expect(rowsOf('Releases')).toEqual(['20 | 2 | 1 | 20, 20.6.0', 'lts/* | 0 | 0 | lts/*']);
    open(fleetData(), '#/runtime?id=node&release=20&stage=CI');
    expect(rowsOf('Users')).toEqual(['acme/api | 20 | package.json:5 CI']);
  });

  test.each([
    ['npm:leaf-extra', 'Packages', 'leaf-extra'],
    ['pkg:npm/leaf-extra', 'Packages', 'leaf-extra'],
    ['node:24', 'Images', 'node'],
  ])('finds %s', (typed, title, name) => {
    const { items } = fleetData();
    const image = { ...items.at(-1), versions: [{ text: '24-slim', repositories: 1, uses: '' }] };
    open(fleetData({ items: [...items.slice(0, -1), image] }));
    type(typed);
    expect(namesIn(title)).toEqual([name]);
  });

  test('gives no all-clear for a version or a runtime that could not be read', () => {
    const { items } = fleetData();
    const unread = {
      ...items[0],
      versions: [{ text: '$(V)', isUnread: true, repositories: 1, uses: '' }],
    };
    open(fleetData({ items: [unread] }), '#/package?id=npm:leaf-extra');
    expect(textOf()).toContain('Not known: a version of it could not be read.');
    open(fleetData({ problems: [{ target: 'acme/web', reason: 'failed' }] }), '#/runtime?id=node');
    expect(textOf()).toContain('These are the uses that could be read.');
  });

  test('has what one repository uses', () => {
    open(fleetData(), '#/repository?id=acme/api');
    expect([namesIn('Packages'), namesIn('Vulnerabilities')]).toEqual([
      ['leaf', 'leaf-extra'],
      ['X-1'],
    ]);
  });

  test('says that no package matches only if every repository was read', () => {
    open(fleetData(), "#/packages?q=it's");
    expect(textOf()).toContain('No package matches');
    open(fleetData({ problems: [{ target: 'line 3', reason: 'bad' }] }), "#/packages?q=it's");
    expect(textOf()).not.toContain('No package matches');
    expect(textOf('code')).toBe("codegenie-fleet find --package 'it'\\''s' --all");
  });

  test('past its limit still finds a package, and gives the command for its users', () => {
    const [item] = fleetData().items;
    const data = fleetData({
      limit: 5,
      items: [{ ...item, versions: [{ text: '1.0.0', repositories: 2 }] }],
    });
    open(data, '#/packages?q=leaf@1');
    expect(rowsOf('Packages')[0]).toMatch(
      /^leaf-extra .*find --package 'leaf-extra' --all \| 2 \|/,
    );
    enter();
    expect(textOf()).toContain(
      "at most 5 places, and some of these are past that. This lists them: codegenie-fleet find --package 'leaf-extra@1'",
    );
  });
});

test("a package's name beats a project that only has it as a framework", () => {
  const data = reportData();
  open({ ...data, copies: [{ ...data.copies[0], name: '@acme/vite' }] });
  type('vite');
  enter();
  expect(textOf('h2')).toBe('@acme/vite');
});

test('a package of no known version is not said to be free of flaws', () => {
  const data = reportData();
  const copies = [{ ...data.copies[0], name: 'managed', version: '${v}', isUnread: true }];
  const vulnerabilities = { ...NO_VULNERABILITIES, checked: ['npm'] };
  open({ ...data, copies, vulnerabilities }, '#/package?id=npm:managed');
  expect(textOf()).toContain('Not known: no file that was read gives its version.');
});
