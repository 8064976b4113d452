import { parseRequirement } from '../src/python/requirement';
import { describeRepository } from './describe';

test.each([
  ['Zq_Core.x [a, B_c] (>=1, <2)', { name: 'zq-core-x', range: '>=1, <2', extras: ['a', 'b-c'] }],
  ['zq == 1.0 ; python_version < "3.9"', { version: '1.0', condition: 'python' }],
  ['zq===1.0+cpu; os_name == "nt"', { version: '1.0+cpu', condition: 'platform' }],
  ['zq==1.*', { range: '==1.*', version: null }],
  ['zq @ git+https://git.example.test/zq@v1', { name: 'zq', version: null, path: null }],
  ['zq@https://example.test/zq-1.2.tar.gz', { name: 'zq', version: '1.2', path: null }],
  ['zq @ file:///${PROJECT_ROOT}/libs/zq', { name: 'zq', path: './libs/zq' }],
  ['zq @ {root:uri}/zq', { name: 'zq', path: './zq' }],
  ['-e zq @ file:libs/zq', { name: 'zq', path: 'libs/zq' }],
  ['-e .[dev]', { name: '', path: '.', extras: ['dev'] }],
  ['--editable=lib', { name: '', path: 'lib' }],
  ['libs/zq', { name: '', path: 'libs/zq' }],
  ['git+ssh://git@example.test/x.git#egg=Zq_X&subdirectory=y', { name: 'zq-x', path: null }],
  ['zq_x-1.0%2Bcpu-py3-none-any.whl', { name: 'zq-x', version: '1.0+cpu', path: null }],
])('reads the requirement %s', (text, expected) => {
  expect(parseRequirement(text, 1)).toMatchObject(expected);
});

test.each(['', 'two words', 'zq=1.0', '{{ name }}'])('"%s" is no requirement', (text) => {
  expect(parseRequirement(text, 1)).toBeUndefined();
});

test.each([
  ['requirements-dev.txt', 'dev'],
  ['test_requirements.txt', 'dev'],
  ['docs/requirements.txt', 'dev'],
  ['requirements/lint.in', 'dev'],
  ['requirements-optional.txt', 'optional'],
  ['requirements-latest.txt', 'runtime'],
  ['requirements/production.txt', 'runtime'],
])('%s holds %s dependencies', async (file, scope) => {
  const { packages } = await describeRepository({ [file]: 'zq\n' });
  expect(packages.map((row) => row.split(' ')[1])).toEqual([scope]);
});

test.each([
  ['old annotations', 'a==1  # via b, c\nb==1\nc==1 # via shop\n', 'transitive direct direct'],
  ['a reason that is left out', 'a==1\n  # via setuptools\n', 'transitive'],
  ['a project file', 'a==1\n  # via\n  #   b\n  #   x (setup.py)\nb==1\n', 'direct direct'],
  ['hashes and no annotations', 'a==1 \\\n  --hash=sha256:0\n', 'requirements.txt:1'],
])('tells direct from transitive with %s', async (_, text, expected) => {
  const { packages } = await describeRepository({ 'requirements.txt': text });
  expect(packages.map((row) => row.split(' ')[2]).join(' ')).toBe(expected);
});

test('a file that is only a constraint adds nothing, and rival pins give no version', async () => {
  const { packages } = await describeRepository({
    'requirements/app.txt': '-c pins.txt\na\n',
    'requirements/pins.txt': 'a==1; os_name == "nt"\na==2; os_name != "nt"\nb==1\n',
    'requirements/constraints.txt': 'c==1\n',
  });
  expect(packages.map((row) => row.split(' ')[0])).toEqual(['a@?']);
});

test('a bad line loses only itself, and prose is no list of requirements', async () => {
  const { packages, warnings } = await describeRepository({
    'requirements.txt': 'a\nb = 1\nc\n',
    'spec/requirements.txt': 'Goals\nIt must be fast.\nIt must be small.\n',
  });
  expect(packages.map((row) => row.split(' ')[0])).toEqual(['a@?', 'c@?']);
  expect(warnings).toEqual(['BAD_SHAPE spec/requirements.txt:2', 'BAD_SYNTAX requirements.txt:2']);
});

test('a very long chain of includes ends with a warning', async () => {
  const chain = Array.from({ length: 300 }, (_, at) => [`${at}.txt`, `-r ${at + 1}.txt\n`]);
  const files = { ...Object.fromEntries(chain), 'requirements.txt': '-r 0.txt\n' };
  expect((await describeRepository(files)).warnings).toEqual(['TOO_DEEP requirements.txt']);
});

test('a pin and its compiled copy are one row, unless they disagree', async () => {
  const { packages } = await describeRepository({
    'requirements.in': 'a==1\nb==2\n',
    'requirements.txt': 'a==1\nb==1\n',
  });
  expect(packages.map((row) => row.split(' [')[0])).toEqual([
    'a@1 runtime direct requirements.txt:1',
    'b@1 runtime direct requirements.txt:2',
    'b@2 runtime direct requirements.in:2',
  ]);
});

test.each([
  ['django', { test: 'python manage.py test', start: 'python manage.py runserver' }],
  ['django\npytest', { test: 'pytest', start: 'python manage.py runserver' }],
  ['flask', undefined],
])('beside a manage.py, %j gives the commands %j', async (list, commands) => {
  const { projects } = await describeRepository({ 'requirements.txt': list, 'manage.py': '' });
  expect(projects[0].conventionalCommands).toEqual(commands);
});
