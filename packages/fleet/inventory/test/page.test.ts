import { dataIn } from '@codegenie/testing';
import { inventoryPage, type Row } from '../src';
import { releaseOf } from '../src/page/releases';
import { repository, row, stock } from './stock';

function dataOf(fleet: Record<string, Row[]>, missing: string[] = [], options = {}) {
  const { store, repositories } = stock(fleet);
  const listed = { repositories: [...repositories, ...missing.map(repository)], badLines: [] };
  return dataIn(inventoryPage(listed, { store, toolVersion: '1.0.0', ...options }).html);
}

test('has every version by age with each place, and counts a repository once', () => {
  const data = dataOf(
    {
      api: [
        row('package', 'a', '1.0.0'),
        row('package', 'z', '1.10.0'),
        row('package', 'z', '1.10.0', { file: 'g', line: 40, scope: 'dev' }),
        row('language', 'go', null, { size: 10 }),
      ],
      web: [
        row('package', 'a', '1.0.0'),
        row('package', 'z', '1.9.0'),
        row('package', 'demo', '1.0.0', { role: 'example' }),
      ],
    },
    ['lost'],
  );
  expect(data).toMatchObject({
    repositories: [
      { name: 'api', languages: [['go', 10]] },
      { name: 'web' },
      { name: 'lost', gatheredAt: null },
    ],
    files: ['f', 'g'],
    items: [
      {
        name: 'z',
        repositories: 2,
        versions: [
          { text: '1.9.0', uses: ' 1.0.1.1' },
          { text: '1.10.0', repositories: 1, uses: ' 0.0.1.1 0.1.14.3' },
        ],
      },
      { name: 'a', repositories: 2 },
      { name: 'demo', isAside: true },
    ],
    problems: [{ target: 'lost', reason: 'missing from the inventory' }],
  });
});

test('holds every package, and past its limit drops only places, of indirect packages first', () => {
  const many = Array.from({ length: 6000 }, (_, n) =>
    row('package', `p${n}`, '1.0.0', { direct: n >= 5000 }),
  );
  const fleet = { api: [...many, row('runtime', 'node', '20')] };
  expect(dataOf(fleet).items.filter(({ versions }) => versions[0].uses)).toHaveLength(6001);
  const { items, limit } = dataOf(fleet, [], { mostPlaces: 1001 });
  const listed = items.filter(({ versions }) => versions[0].uses);
  expect([items.length, limit, listed.length]).toEqual([6001, 1001, 1001]);
  expect(listed.every(({ kind, isDirect }) => kind === 'runtime' || isDirect)).toBe(true);
});

test.each([
  ['node', ['20', '20.x', '20.6.0', 'v20.6', '^20.1.0', '20-alpine'], '20'],
  ['python', ['3.12', '3.12.4', '3.12.x', '~=3.12.1', '3.12-slim'], '3.12'],
  ['java', ['8', '1.8', '8.0.392'], '8'],
  ['go', ['>=1.22', '>=1.22.3'], '1.22 or newer'],
  ['python', ['^3.9'], '3.9 or newer'],
  ['node', ['lts/*', 'latest', '^18 || ^20', '>=18 <21', ''], undefined],
])('%s %j is the release %s', (runtime, spellings, release) => {
  expect(spellings.map((one) => releaseOf(runtime, one))).toEqual(spellings.map(() => release));
});

test.each([
  [undefined, true],
  ['${v}', true],
  ['$(V)', true],
  ['@v@', true],
  ['{{ v }}', true],
  ['^1.0.0', undefined],
])('a package that asks for %s has isUnread %s', (range, isUnread) => {
  const { items } = dataOf({ api: [row('package', 'a', null, { range })] });
  expect(items[0].versions[0].isUnread).toBe(isUnread);
});
