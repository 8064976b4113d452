import { describeRepository } from './describe';

const read = (text) => describeRepository({ 'setup.py': text });
const brief = ({ packages }) =>
  packages.map((row) =>
    row
      .split(' ')
      .filter((_, at) => [0, 1, 3].includes(at))
      .join(' '),
  );

test('reads the literal arguments, each at its own line', async () => {
  const found = await read(
    [
      '"""Call setup(name="wrong") (or not."""',
      'import setuptools',
      "NEEDS = ['zq>=1',  # 'gone',",
      '  "yq==2.0; os_name == \\"nt\\""]',
      "if __name__ == '__main__':",
      '  setuptools.setup(',
      "    name='shop', version='1.' '2', python_requires='>=3.9',",
      "    install_requires=NEEDS + ['xq'] + read('more.txt'),",
      "    tests_require=('wq',),",
      "    extras_require={'test': ['pytest'], ':python_version<\"3.11\"': 'vq'},",
      '  )',
    ].join('\n'),
  );
  expect(found.projects).toMatchObject([
    {
      name: 'shop',
      version: '1.2',
      runtimes: ['python >=3.9 setup.py:7'],
      commands: { install: "pip install -e '.[test]'" },
      conventionalCommands: { test: 'pytest' },
    },
  ]);
  expect(brief(found)).toEqual([
    'pytest@? optional setup.py:10',
    'vq@? runtime setup.py:10',
    'wq@? dev setup.py:9',
    'xq@? runtime setup.py:8',
    'yq@2.0 runtime setup.py:4',
    'zq@? runtime setup.py:3',
  ]);
});

test.each([
  ["args = dict(install_requires=['zq'])\nsetup(**args)", ['zq@? runtime setup.py:1']],
  ["a = ['zq']\nsetup(install_requires=[*a, f'yq=={v}', 'x' + y])", ['zq@? runtime setup.py:1']],
  ['setup(install_requires="""\n  zq  # why\n""")', ['zq@? runtime setup.py:2']],
  ["a = ['zq']\nif old:\n  a = ['yq']\nsetup(install_requires=a)", []],
  ["setup(install_requires=['zq'] if old else ['yq'])", []],
  ["setup(install_requires=[one for one in ('a.txt', 'b.txt')])", []],
  ["setup(install_requires=read('zq'))", []],
  ["def setup(install_requires=['zq']): pass", []],
])('takes from %j only what is certain', async (text, expected) => {
  expect(brief(await read(text))).toEqual(expected);
});

test('a version that is added to is not known', async () => {
  const { projects } = await read("v = '1.0'\nif dev:\n  v += '.dev0'\nsetup(version=v)");
  expect(projects[0].version).toBeUndefined();
});

test('a pyproject.toml with dependencies takes its place', async () => {
  const found = await describeRepository({
    'pyproject.toml': '[project]\nname = "a"\ndependencies = ["zq"]\n',
    'setup.py': "setup(install_requires=['yq'])",
  });
  expect(brief(found)).toEqual(['zq@? runtime pyproject.toml:3']);
});

test('ends on lists that double and on deep brackets', async () => {
  const doubled = Array.from({ length: 60 }, (_, at) => `a${at + 1} = a${at} + a${at}`);
  const found = await read(["a0 = ['zq']", ...doubled, 'setup(install_requires=a60)'].join('\n'));
  expect(found.packages).toHaveLength(1);
  expect((await read('('.repeat(300))).warnings).toEqual(['TOO_DEEP setup.py:1']);
});
