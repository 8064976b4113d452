// What the views say and count. They are plain data, so no browser is needed.
import { encodeUse } from '../src/data/uses';
import { routeOf } from '../src/route';
import { siteOf } from '../src/site';
import { fleetData, NO_VULNERABILITIES, reportData } from './samples';

const BASE = reportData();

function viewAt(data, href) {
  const { view, params } = routeOf(href);
  return siteOf(data).viewOf(view, params);
}

function textOf(cell) {
  if (Array.isArray(cell)) return cell.map(textOf).filter(Boolean).join(' ');
  if (cell && typeof cell === 'object') return textOf(cell.text ?? cell.content ?? cell.items);
  return cell || cell === 0 ? String(cell) : '';
}

const tableAt = (data, href, name) => viewAt(data, href).blocks.find(({ title }) => title === name);
const figuresOf = (data) => viewAt(data, '#/').blocks.find(({ figures }) => figures).figures;

/** Its rows, or what it says in their place. */
function said(data, href, name) {
  const { count, rowAt, empty } = tableAt(data, href, name);
  if (count === 0) return textOf(empty);
  return Array.from({ length: count }, (_, at) => rowAt(at).map(textOf).join(' | '));
}

describe('what was not checked', () => {
  const main = { ...BASE.copies[0], name: 'next' };
  const example = { ...main, version: '0.1.0', role: 'example' };
  const href = '#/package?id=npm:next';

  test('a package that only an example has gets no all-clear', () => {
    expect(said(reportData({ copies: [example] }), href, 'Vulnerabilities')).toMatch(
      /^Not checked: .* codegenie vulns --all$/,
    );
    const data = fleetData();
    const uses = encodeUse({ repository: 0, file: 0, line: 1, traits: ['example'] });
    const items = [{ ...data.items[0], versions: [{ text: '1.0.0', repositories: 1, uses }] }];
    expect(said({ ...data, items }, '#/package?id=npm:leaf-extra', 'Vulnerabilities')).toMatch(
      /^Not checked: .* codegenie-fleet vulns --all$/,
    );
  });

  test("the all-clear of the main code's version leaves out an example's", () => {
    const data = reportData({ copies: [main, example] });
    expect(said(data, href, 'Vulnerabilities')).toMatch(/^None is known/);
    expect(textOf(viewAt(data, href).blocks)).toMatch(/^Not checked/);
  });

  test('so do the flaws of another version in the same lock', () => {
    const copies = [BASE.copies[2], { ...BASE.copies[3], role: 'example' }];
    const { blocks } = viewAt(reportData({ copies }), '#/package?id=npm:leaf');
    expect(textOf(blocks)).toMatch(/^Not checked/);
  });

  test('a page that had advisories does not say that it had none', () => {
    const vulnerabilities = { ...NO_VULNERABILITIES, hasAdvisories: true };
    expect(said(reportData({ vulnerabilities }), '#/vulnerabilities', 'Findings')).toMatch(
      /^No package was checked/,
    );
  });
});

test.each([
  [['ci', 'owners'], 'Not known', /^Not known/, /^Not known/],
  [['packages'], 0, /^There is no CODEOWNERS rule/, /^no rule names any/],
])('with gaps in %j, no job and no owner is %j', (hidden, value, ofRules, ofProject) => {
  const projects = BASE.projects.map((one) => ({ ...one, owners: [] }));
  const data = reportData({ hidden, projects, pipelines: [], owners: [], rules: [] });
  const figures = figuresOf(data).filter(([name]) => ['CI jobs', 'Owners'].includes(name));
  expect(figures.map(([, shown, href]) => [shown, href === '#/unknown'])).toEqual(
    Array(2).fill([value, value !== 0]),
  );
  expect(said(data, '#/owners', 'Rules')).toMatch(ofRules);
  const { rows } = viewAt(data, '#/project?id=web').blocks[0];
  expect(textOf(Object.fromEntries(rows).Owners)).toMatch(ofProject);
});

describe('a count equals the list that it opens', () => {
  const { flaws } = BASE.vulnerabilities;
  const twice = [...flaws, { ...flaws[0], version: '2.0.0' }];
  const data = reportData({ vulnerabilities: { ...BASE.vulnerabilities, flaws: twice } });

  test('of vulnerabilities', () => {
    const [, count, href] = figuresOf(data).find(([name]) => name === 'Vulnerabilities');
    expect([count, tableAt(data, href, 'Findings').count]).toEqual([3, 3]);
    const [, { items }] = tableAt(data, '#/', 'Needs attention').rowAt(0);
    expect(items.map((one) => [one.text, tableAt(data, one.href, 'Findings').count])).toEqual([
      ['3 high', 3],
      ['1 possible', 1],
    ]);
  });

  test("of a lock's packages", () => {
    const [, , { text, href }, entries] = tableAt(data, '#/packages', 'Lockfiles').rowAt(0);
    expect([text, tableAt(data, href, 'Packages').count, entries]).toEqual([304, 304, 305]);
  });

  test('or the list says where the files of a language are', () => {
    expect(said(data, '#/projects?language=a', 'Projects and services')).toMatch(/has 1 file in a/);
  });
});

describe('the search', () => {
  test.each([
    ['leaf@1.0.0', 1],
    ['leaf@2.0.0', 0],
    ['loose@1.5.0', 1],
    ['loose@2', 0],
  ])('for %s has the flaws of those versions alone', (q, count) => {
    expect(tableAt(BASE, `#/?q=${q}`, 'Vulnerabilities').count).toBe(count);
    expect(tableAt(BASE, `#/vulnerabilities?q=${q}`, 'Findings').count).toBe(count);
  });

  test('says that no package has a version', () => {
    expect(said(BASE, '#/?q=leaf@3', 'Packages')).toMatch(/^No match among the packages/);
    expect(tableAt(fleetData(), '#/?q=leaf@2', 'Vulnerabilities').count).toBe(0);
  });

  test("finds a module's path, an owner and what a chart needs", () => {
    const [web] = BASE.projects;
    const data = reportData({
      projects: [{ ...web, builds: [{ ...web.builds[0], name: 'a.test/shop/front' }] }],
      owners: [{ name: 'ann@a.test', files: 1 }],
      deployed: [{ ...BASE.deployed[1], details: ['needs postgresql'] }],
    });
    expect(viewAt(data, '#/?q=a.test/shop/front').best).toBe('#/project?id=web');
    expect(viewAt(data, '#/?q=ann@a.test').best).toBe('#/owners?owner=ann@a.test');
    expect(tableAt(data, '#/?q=postgresql', 'Containers and deployment').count).toBe(1);
  });

  test.each([
    [BASE, '#/', 'Vulnerabilities'],
    [BASE, '#/vulnerabilities', 'Findings'],
    [fleetData(), '#/', 'Vulnerabilities'],
  ])('does not clear an advisory that the page does not hold (%#)', (data, href, name) => {
    expect(said(data, `${href}?q=CVE-2021-44228`, name)).toMatch(
      /^Not known: .* vulns CVE-2021-44228$/,
    );
  });
});

describe('a project', () => {
  test('marks the packages that are vulnerable in the version that it gets', () => {
    const { declared } = BASE.copies[1];
    const copies = BASE.copies.slice(2, 5).map((one) => ({ ...one, declared, direct: true }));
    const rows = said(reportData({ copies }), '#/project?id=web', 'Packages');
    expect(rows.map((row) => row.split(' | ')[0])).toEqual([
      'leaf 1 flaw',
      'leaf',
      'loose 1 possible',
    ]);
  });

  test('tells apart users with one name, and links that only an import shows', () => {
    const [web] = BASE.projects;
    const user = (id, importedAt) => ({
      ...{ ...web, id, name: 'guava' },
      uses: [{ id: 'web', isDev: false, importedAt }],
    });
    const projects = [web, user('a/guava'), user('b/guava', { file: 'b/guava/A.java', line: 3 })];
    expect(said(reportData({ projects }), '#/project?id=web', 'Used by')).toEqual([
      'a/guava | runtime',
      'b/guava | runtime import only b/guava/A.java:3',
    ]);
  });
});
