import { git } from '@codegenie/testing';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvLine } from '../src/output/csv';
import { makeSandbox, manifest } from './sandbox';

const OLD = ['find', '--package', 'lodash@<4.17.21'];

async function gathered() {
  const box = makeSandbox();
  const clone = box.addClone('acme/old', manifest({ lodash: '4.17.4' }));
  box.addClone('acme/loose', manifest({ lodash: '^4.17.0' }));
  box.addClone('acme/new', manifest({ lodash: '4.17.21', '@types/node': '20.0.0' }));
  box.list('acme/old', 'acme/loose', 'acme/new');
  expect((await box.fleet('gather')).status).toBe(0);
  return { ...box, clone };
}

test('find answers in every format, and records no run', async () => {
  const { fleet, fleetWith, state } = await gathered();
  const files = () => readdirSync(state, { recursive: true }).sort();
  const before = files();
  const table = await fleet(...OLD);
  expect(table.status).toBe(0);
  expect(table.stderr).toMatch(
    /^warning: acme\/new: not known: the transitive npm .*\nhint: .*\n1 of 3 repositories matched, 1 possibly, 1 could not be judged\n$/,
  );
  expect((await fleet(...OLD, '--strict')).status).toBe(7);
  expect(await fleet(...OLD, '--strict', '--direct')).toMatchObject({
    status: 0,
    stderr: '1 of 3 repositories matched, 1 possibly\n',
  });
  expect(table.stdout).toMatch(
    /^acme\/old +\w{12} +\S+Z +yes +lodash +4\.17\.4 +package\.json:4$/m,
  );
  expect(JSON.parse((await fleet(...OLD, '--json')).stdout)).toMatchObject([
    { repository: 'acme/old', match: 'yes', version: '4.17.4', file: 'package.json', line: 4 },
    { repository: 'acme/loose', match: 'possible', version: null, range: '^4.17.0' },
  ]);
  expect((await fleet('find', '--package', 'none', '--json')).stdout).toBe('[]\n');
  expect((await fleet('find', '--package', '@types/*', '--format', 'csv')).stdout).toMatch(
    /^repository,commit,.*\r\nacme\/new,.*,npm,'@types\/node,20\.0\.0,.*\r\n$/,
  );
  const { stdout: stdin } = await fleet(...OLD, '--not', '--format', 'repos');
  expect(stdin).toBe('acme/loose\nacme/new\n');
  const piped = await fleetWith(
    { stdin },
    'find',
    '--repos',
    '-',
    '--not',
    '--package',
    '@types/node',
  );
  expect(piped.stdout).toMatch(/WHERE\nacme\/loose .* possible +- +- +-\n$/);
  expect((await fleet(...OLD, '--repo', 'loose', '--fail-on-match')).status).toBe(2);
  expect((await fleet(...OLD, '--repo', 'new', '--fail-on-match')).status).toBe(0);
  expect(files()).toEqual(before);
});

test('both commands say what they could not look at', async () => {
  const { fleet, list, home, clone } = await gathered();
  list('acme/new', 'acme/later', 'not a repository');
  const found = await fleet(...OLD, '--not', '--format', 'repos');
  expect(found).toMatchObject({ status: 3, stdout: 'acme/new\n' });
  expect(found.stderr).toMatch(
    /line 3 of the list.*\nwarning: acme\/later: missing from the inventory/,
  );

  const cwd = jest.spyOn(process, 'cwd').mockReturnValue(home);
  expect(await fleet('inventory')).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('from 1 of 2'),
  });
  const html = readFileSync(join(home, 'fleet-inventory.html'), 'utf8');
  expect(html).toContain('acme/later');
  expect((await fleet('inventory', '-o', '-')).stdout).toBe(html);
  expect((await fleet('inventory', '-o', home)).stderr).toContain('is a folder');

  list('acme/old');
  cwd.mockReturnValue(clone);
  expect((await fleet('inventory')).stderr).toContain('in your clone of acme/old');
  expect((await fleet('inventory', '-o', '~/page.html')).status).toBe(0);
  expect(existsSync(join(home, 'page.html'))).toBe(true);
  cwd.mockRestore();
});

test.each([
  [['find'], 'nothing to look for'],
  [['find', '--package', 'lodash@old'], 'describes no version'],
  [[...OLD, '--format', 'xml'], 'no format "xml"'],
  [[...OLD, '--format', 'csv', '--json'], 'disagree'],
])('%j is refused', async (argv, message) => {
  expect(await makeSandbox().fleet(...argv)).toMatchObject({
    status: 1,
    stdout: argv.includes('--json') ? expect.stringContaining('"code":"BAD_USAGE"') : '',
    stderr: expect.stringContaining(message),
  });
});

test('no CSV cell is a formula, or breaks its line', () => {
  expect(csvLine(['=1+1', ' -2', 'a;=b', 'say "a", b', 'a\n=b', null, 3])).toBe(
    `'=1+1,' -2,"a;'=b","say ""a"", b",a\\u000a=b,,3\r\n`,
  );
});

test('a file that could not be parsed is named, where the question needs it', async () => {
  const { fleet, addRemote, list, push } = makeSandbox();
  addRemote('acme/api', {
    ...manifest({ express: '4.18.2' }),
    'package-lock.json': '{\n<<<<<<< HEAD\n',
    'requirements.txt': '',
    'examples/a/Cargo.toml': '[package',
    'samples/b/go.mod': 'require (',
    '.codegenie/config.yaml': 'roles:\n  main: [samples/]\n',
  });
  list('acme/api');
  expect((await fleet('gather')).status).toBe(0);
  const named = async (...argv: string[]) => {
    const { status, stdout, stderr } = await fleet(...argv);
    return [status, stdout, ...(stderr.match(/\S+(?= was not fully read)/g) ?? []).sort()];
  };
  expect(await named(...OLD)).toEqual([3, '', 'package-lock.json', 'samples/b/go.mod']);
  expect(await named(...OLD, '--not')).toEqual(await named(...OLD));
  expect(await named(...OLD, '--all')).toContain('examples/a/Cargo.toml');
  expect(await named('find', '--image', 'node')).toEqual([0, '']);
  push('acme/api', {
    'package-lock.json': '{"lockfileVersion":3,"packages":{}}',
    'samples/b/go.mod': 'module b\n',
  });
  await fleet('gather');
  expect(await named(...OLD)).toEqual([0, '']);
});

test('what a sparse checkout leaves out is named', async () => {
  const { fleet, addClone, list } = makeSandbox();
  const clone = addClone('acme/api', {
    'a/x.js': '',
    'b/package.json': '{"dependencies":{"lodash":"1.0.0"}}',
  });
  git(clone, 'sparse-checkout', 'set', 'a');
  list('acme/api');
  await fleet('gather', '--worktree');
  expect(await fleet(...OLD)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('outside the sparse checkout'),
  });
});

test('an empty list is not "no match", unless it was piped', async () => {
  const { fleet, list } = makeSandbox();
  list('# nothing yet');
  expect(await fleet(...OLD)).toMatchObject({
    status: 3,
    stderr: expect.stringContaining('it lists no repository'),
  });
  expect((await fleet(...OLD, '--repos', '-')).status).toBe(0);
});

test('find asks about paths, pins and CI, and a stray lockfile leaves it sure', async () => {
  const { fleet, addRemote, list } = makeSandbox();
  const steps = `      - uses: actions/cache@${'a1'.repeat(20)} # v3\n      - { uses: actions/setup-node@v4, with: { node-version: 18 } }\n`;
  addRemote('acme/api', {
    ...manifest({}),
    'package-lock.json': '{"lockfileVersion":3,"packages":{}}',
    'yarn.lock': '# yarn lockfile v1\n',
    '.github/workflows/ci.yml': `on: push\njobs:\n  a:\n    steps:\n${steps}`,
  });
  addRemote('acme/web', { ...manifest({ lodash: '^4.17.0' }), '.nvmrc': '18\n' });
  list('acme/api', 'acme/web');
  await fleet('gather');
  await fleet('gather');
  const found = async (line: string) => {
    const { status, stdout } = await fleet('find', ...line.split(' '), '--json');
    const rows: { repository: string; name: string | null }[] = JSON.parse(stdout);
    return [status, ...rows.map(({ repository, name }) => `${repository} ${name}`)];
  };
  expect(await found('--path .github')).toEqual([0, 'acme/api .github/workflows/ci.yml']);
  expect(await found('--not --path .github')).toEqual([0, 'acme/web null']);
  expect(await found('--action * --unpinned')).toEqual([0, 'acme/api actions/setup-node']);
  expect(await found('--runtime node@18 --no-ci')).toEqual([0, 'acme/web node']);
  expect((await fleet('find', '--action', '*/cache@<4')).stdout).toMatch(/yes .*a1 \(v3\)/);
  expect(await fleet(...OLD, '--definite')).toMatchObject({
    status: 0,
    stderr: '0 of 2 repositories matched, 1 left out as only possible\n',
  });
});
