import { inventoryPage, type Row } from '../src';
import { repository, row, stock } from './stock';

function pageOf(fleet: Record<string, Row[]>, missing: string[] = []) {
  const { store, repositories } = stock(fleet);
  const listed = { repositories: [...repositories, ...missing.map(repository)], badLines: [] };
  const { html } = inventoryPage(listed, { store, toolVersion: '1.0.0' });
  return {
    html,
    text: html.replace(/<(style|script)>.*?<\/\1>|<[^>]*>/gs, ' ').replace(/\s+/g, ' '),
  };
}

test('orders packages by spread and versions by age, and counts a repository once', () => {
  const { text } = pageOf(
    {
      api: [
        row('package', 'a', '1.0.0'),
        row('package', 'z', '1.10.0'),
        row('package', 'z', '1.10.0', { file: 'g' }),
      ],
      web: [
        row('package', 'a', '1.0.0'),
        row('package', 'z', '1.9.0'),
        row('package', 'demo', '1.0.0', { role: 'example' }),
      ],
    },
    ['lost'],
  );
  expect(text).toMatch(/z npm 2 2 .* 1\.9\.0 web 1\.10\.0 api a npm 2 1 1\.0\.0 ×2 /);
  expect(text).toContain('2 of 3 repositories, gathered on 2026-01-02');
  expect(text).toContain('lost missing from the inventory');
  expect(text).not.toContain('demo');
});

test('shows languages, runtimes and images, and escapes their text', () => {
  const languages = [...'abcdefghi'].map((name) => row('language', name, null, { size: 10 }));
  const { html, text } = pageOf({
    api: [...languages, row('runtime', 'node', '18'), row('image', '<img>', '"><b>')],
  });
  expect(text).toMatch(/a 11\.1% 1 repository.* 2 others 22\.2%.* node 1 1 18 /);
  expect(html).toContain('&#60;img&#62;');
  expect(html).not.toMatch(/<img|"><b>&|Gaps/);
});

test('says what it leaves out of a large fleet', () => {
  const many = Array.from({ length: 2001 }, (_, index) => row('package', `p${index}`, '1.0.0'));
  const versions = Array.from({ length: 12 }, (_, index) => row('package', 'wide', `1.${index}.0`));
  const others = Object.fromEntries([...'abcdef'].map((name) => [name, versions]));
  const { text } = pageOf({ api: many, ...others });
  expect(text).toContain(
    '2,002, by how many versions of each are in use. These are the first 2,000',
  );
  expect(text).toContain('1.9.0 a, b, c, d, e and 1 more and 2 later versions');
});
