import { counted, markup, packageSearch, page, shareChart, table } from '../src/html';

test('markup escapes text once, at any depth, and spells out what is invisible', () => {
  const inner = markup`<b title="${`"'`}">${'<&>\u202E'}</b>`;
  expect(String(markup`${[inner, [0, false, null, '<']]}`)).toBe(
    '<b title="&#34;&#39;">&#60;&#38;&#62;\\u202e</b>0&#60;',
  );
});

test('a program can make a page of tables, which fold and page their long lists', () => {
  const rows = Array.from({ length: 17 }, (_, n) => [`<p${n}>`]);
  const searched = rows.map((cells) => ({ cells, facets: { scope: 'dev' } }));
  const body = [
    table('All', ['Name'], rows),
    table('None', ['Name'], []),
    packageSearch({ placeholder: 'Find', className: 'own', columns: ['Name'], rows: searched }),
    shareChart([
      { name: 'go', size: 9999, note: counted(1200, 'file') },
      { name: 'c', size: 1, note: counted(1, 'file') },
    ]),
  ];
  const chapters = [{ title: 'My tools', summary: 'Some', body }];
  const html = page({
    title: 'Ours',
    subtitle: 'All',
    facts: { Tools: 17 },
    chapters,
    footnote: '',
    toolVersion: '1',
  });
  for (const part of [
    '<h1>Ours</h1>',
    'id="my-tools"',
    'All 17 rows',
    '&#60;p0&#62;',
    '1,200 files',
    '&#60;0.1%',
  ])
    expect(html).toContain(part);
  expect(html.match(/<tr data-scope[^>]*>/g).findIndex((row) => row.includes(' hidden'))).toBe(15);
  expect(html).not.toContain('None');
});
