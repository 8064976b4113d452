import { isRunning, makeFolder, until } from '@codegenie/testing';
import * as fs from 'node:fs';
import { createRunner, type RunOptions } from '../src';

const ALLOWED = {
  sh: 'install a shell',
  env: 'install env',
  git: 'install git',
  tool: 'install the tool',
};
const original = process.env;
beforeEach(() => {
  process.env = { ...original };
});

const root = makeFolder({ 'sub/file': '' });
const run = (program: string, args: string[], options?: RunOptions) =>
  createRunner(root, ALLOWED).run(program, args, options);
const printed = async (...call: Parameters<typeof run>) => (await run(...call)).stdout.toString();

test('gives the output and the exit code, with stdin closed', async () => {
  const result = await run('sh', ['-c', 'cat; echo out; echo err >&2; exit 3']);
  expect(result).toEqual({ exitCode: 3, stdout: Buffer.from('out\n'), stderr: 'err\n' });
});

test('passes arguments as they are', async () => {
  expect(await printed('env', ['printf', '%s', '$HOME; `id` *'])).toBe('$HOME; `id` *');
});

test('passes on four variables and the named extras', async () => {
  Object.assign(process.env, {
    HOME: root,
    LANG: 'C',
    LC_ALL: 'C',
    SSH_AUTH_SOCK: 'x',
    GIT_DIR: 'x',
  });
  const names = (await printed('env', [], { env: { EXTRA: '1' } })).match(/^\w+/gm);
  expect(names?.sort()).toEqual(['EXTRA', 'HOME', 'LANG', 'LC_ALL', 'PATH']);
});

test.each(['SSH_AUTH_SOCK', 'GIT_ASKPASS', 'GITHUB_TOKEN', 'AWS_PROFILE'])(
  'never gives git %s',
  async (name) => {
    await expect(run('git', ['--version'], { env: { [name]: 'x' } })).rejects.toMatchObject({
      code: 'EXEC_NOT_ALLOWED',
    });
  },
);

test('runs in a folder of the repository', async () => {
  expect(await printed('sh', ['-c', 'pwd -P'], { cwd: 'sub' })).toBe(`${root}/sub\n`);
});

fs.symlinkSync(makeFolder(), `${root}/out`);
test.each(['..', '/', 'out', 'absent', 'sub/file'])('refuses to run in %s', async (cwd) => {
  await expect(run('env', [], { cwd })).rejects.toMatchObject({ code: 'EXEC_BAD_FOLDER' });
});

test.each<[string, Parameters<typeof run>, object]>([
  ['unlisted', ['ls', []], { code: 'EXEC_NOT_ALLOWED' }],
  ['given by path', ['/bin/sh', []], { code: 'EXEC_NOT_ALLOWED' }],
  ['named like a property', ['constructor', []], { code: 'EXEC_NOT_ALLOWED' }],
  ['missing', ['tool', []], { code: 'EXEC_MISSING', hint: 'install the tool' }],
  ['slow', ['sh', ['-c', 'sleep 60'], { timeoutMs: 20 }], { code: 'EXEC_TIMEOUT' }],
  ['loud', ['sh', ['-c', 'yes'], { maxOutputBytes: 99 }], { code: 'EXEC_OUTPUT_LIMIT' }],
  [
    'loud on stderr',
    ['sh', ['-c', 'yes >&2'], { maxOutputBytes: 99 }],
    { code: 'EXEC_OUTPUT_LIMIT' },
  ],
  ['aborted beforehand', ['env', [], { signal: AbortSignal.abort() }], { name: 'AbortError' }],
])('fails for a program that is %s', async (_, call, error) => {
  await expect(run(...call)).rejects.toMatchObject(error);
});

test('reports a program that cannot start', async () => {
  process.env.PATH = makeFolder();
  fs.writeFileSync(`${process.env.PATH}/tool`, '#!/absent/interpreter\n', { mode: 0o755 });
  await expect(run('tool', [])).rejects.toMatchObject({
    code: 'EXEC_MISSING',
    hint: 'reinstall tool',
  });
});

test("keeps the repository's folders off the child's PATH", async () => {
  process.env.PATH = `${root}/sub:.::${root}/out:/usr/bin:/bin`;
  expect(await printed('sh', ['-c', 'echo "$PATH"'])).toBe('/usr/bin:/bin\n');
});

describe('a grandchild', () => {
  afterEach(() => jest.useRealTimers());

  test.each([
    ['timeout', { code: 'EXEC_TIMEOUT' }],
    ['abort', { message: 'stop' }],
    ['exit', { exitCode: 0 }],
  ])('dies on %s', async (ending, outcome) => {
    jest.useFakeTimers({ doNotFake: ['nextTick'] });
    const folder = makeFolder();
    const controller = new AbortController();
    const script = 'sleep 600 & echo $! > new; mv new pid; until [ -e exit ]; do sleep 0.05; done';
    const settled = createRunner(folder, ALLOWED)
      .run('sh', ['-c', script], { signal: controller.signal })
      .catch((error: unknown) => error);
    await until(() => fs.existsSync(`${folder}/pid`));
    const pid = Number(fs.readFileSync(`${folder}/pid`, 'utf8'));
    expect(isRunning(pid)).toBe(true);
    if (ending === 'timeout') jest.advanceTimersByTime(30_000);
    else if (ending === 'abort') controller.abort(new Error('stop'));
    else fs.writeFileSync(`${folder}/exit`, '');
    expect(await settled).toMatchObject(outcome);
    await until(() => !isRunning(pid));
  });
});
