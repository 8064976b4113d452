import { dataIn, osvRecord } from '@codegenie/testing';
import { asking, npmProject } from './advised';

async function dataOf(files, records = []) {
  const ask = await asking(files, records, 'report');
  return dataIn((await ask({ toolVersion: '1' })).html);
}

test('a page knows that it had advisories, though only an example has packages', async () => {
  const files = {
    'package.json': '{"name":"lib"}',
    ...npmProject({ 'leaf@1.0.0': { direct: true } }, { folder: 'examples/app/' }),
  };
  const { vulnerabilities } = await dataOf(files, [osvRecord('GHSA-leaf', 'leaf')]);
  expect(vulnerabilities).toMatchObject({ checked: [], hasAdvisories: true });
  expect((await dataOf(files)).vulnerabilities.hasAdvisories).toBe(false);
});

test('an import through go.work is a link, and one from a test is for development', async () => {
  const module = (name) => ({
    [`${name}/go.mod`]: `module a.test/${name}\n\ngo 1.22\n`,
    [`${name}/a.go`]: `package ${name}\n`,
  });
  const { projects } = await dataOf({
    'go.work': 'go 1.22\n\nuse (\n\t./api\n\t./common\n\t./fakes\n)\n',
    ...Object.assign({}, ...['api', 'common', 'fakes'].map(module)),
    'api/b.go': 'package api\nimport _ "a.test/common"\n',
    'api/b_test.go': 'package api\nimport _ "a.test/fakes"\n',
  });
  expect(projects.find(({ id }) => id === 'api').uses).toEqual([
    { id: 'common', isDev: false, importedAt: { file: 'api/b.go', line: 2 } },
    { id: 'fakes', isDev: true, importedAt: { file: 'api/b_test.go', line: 2 } },
  ]);
});
