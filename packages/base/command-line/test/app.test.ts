import { CodegenieError } from '@codegenie/errors';
import { Command, Option } from 'clipanion';
import { PassThrough } from 'node:stream';
import {
  alignColumns,
  counted,
  inert,
  printJson,
  printTable,
  runApp,
  runProcess,
  sized,
  styleFor,
} from '../src';

class Greet extends Command {
  static paths = [['greet']];
  static usage = { description: 'Greet', examples: [['Once', '$0 greet']] as [string, string][] };
  loud = Option.Boolean('-l,--loud', { description: 'Shout' });
  folder = Option.String('-C', { description: '<path> Where' });
  name = Option.String('--name', { description: '<name> Whom' });
  async execute() {
    if (this.name === 'nobody') throw new CodegenieError('BAD_USAGE', 'no such one', 'try again');
    if (this.name === 'bug') throw new Error('oops');
    this.context.host.stdout.write(`hello ${this.name}\n`);
    return 3;
  }
}

const commandAt = (...words: string[]) =>
  class extends Command {
    static paths = [words];
    static usage = { description: `Does ${words.join(' ')}` };
    async execute() {}
  };

const app = {
  name: 'demo',
  version: '1.2.3',
  tagline: 'a demo',
  commands: [Greet, commandAt('greet', 'all'), commandAt('rule', 'add'), commandAt('rule', 'list')],
  examples: [['demo greet', 'Say hello'] as const],
  exitCodes: { 0: 'fine', 3: 'greeted' },
};

async function run(...argv: string[]) {
  const stdout = new PassThrough();
  const stderr = new PassThrough();
  const code = await runApp(app, argv, { env: {}, stdout, stderr, openStdin: () => stdout });
  return { code, out: String(stdout.read() ?? ''), err: String(stderr.read() ?? '') };
}

test('runs the named command and gives its exit code', async () => {
  expect(await run('greet', '--name', 'you')).toEqual({ code: 3, out: 'hello you\n', err: '' });
  expect(await run('--version')).toEqual({ code: 0, out: '1.2.3\n', err: '' });
});

test.each([
  [[], /^demo 1\.2\.3: a demo\n[^]*rule list +Does rule list[^]*3 {2}greeted/],
  [['greet', '--help'], /^Greet\n[^]*--name <name> +Whom[^]*# Once\n {2}demo greet/],
  [['help', 'greet', 'all'], /^Does greet all\n/],
])('helps with %j', async (argv, text) => {
  expect(await run(...argv)).toEqual({ code: 0, out: expect.stringMatching(text), err: '' });
});

test.each([
  [['gret'], 'there is no command "gret"\nhint: did you mean "demo greet"?'],
  [['zzzzzz'], 'hint: the commands are greet, greet all, rule add, rule list'],
  [['rule'], '"rule" needs another word\nhint: use one of rule add, rule list'],
  [['greet', '--nam', 'x'], 'greet has no option --nam\nhint: did you mean --name?'],
  [['greet', '../shop'], 'hint: name another folder with -C <path>, or see'],
  [['greet', '--name'], '--name needs a value'],
  [['rule', 'add', 'more'], 'the arguments do not fit "demo rule add"'],
  [['greet', '--name', 'nobody'], 'error BAD_USAGE: no such one\nhint: try again'],
  [['greet', '--name', 'bug'], 'error UNEXPECTED: oops'],
])('reports %j in a line and a hint', async (argv, text) => {
  expect(await run(...argv)).toEqual({ code: 1, out: '', err: expect.stringContaining(text) });
});

test('a signal ends the process unless a command listens for it', async () => {
  const handlers = new Map<string | symbol, (name: string) => void>();
  jest.spyOn(process, 'on').mockImplementation((name, on) => (handlers.set(name, on), process));
  const exit = jest.spyOn(process, 'exit').mockImplementation((() => undefined) as never);
  const listeners = jest.spyOn(process, 'listenerCount').mockReturnValue(2);
  runProcess({}, () => new Promise(() => undefined));
  handlers.get('SIGINT')?.('SIGINT');
  expect(exit).not.toHaveBeenCalled();
  listeners.mockReturnValue(1);
  handlers.get('SIGINT')?.('SIGINT');
  expect(exit).toHaveBeenCalledWith(130);
  jest.restoreAllMocks();
});

test('text is made fit for a terminal', () => {
  const terminal = Object.assign(new PassThrough(), { isTTY: true });
  const host = { env: {}, stdout: terminal, stderr: terminal, openStdin: () => terminal };
  expect(styleFor(host, terminal).red('x')).toBe('\x1B[31mx\x1B[0m');
  expect(styleFor({ ...host, env: { NO_COLOR: '1' } }, terminal).red('x')).toBe('x');
  expect(inert('a\x1B[2Jb')).toBe('a\\u001b[2Jb');
  expect(alignColumns([['a', 'b'], ['a remark'], ['ccc', 'd']])).toEqual([
    'a    b',
    'a remark',
    'ccc  d',
  ]);
  expect([counted(1, 'file'), counted(1200, 'file')]).toEqual(['1 file', '1,200 files']);
  expect([sized(12), sized(1200), sized(3e6)]).toEqual(['12 B', '1.2 kB', '3.0 MB']);
});

test('a few long cells do not widen a long table', () => {
  const rows = [...Array.from({ length: 40 }, () => ['a', 'b']), ['a very long cell', 'c']];
  expect(alignColumns(rows).slice(-2)).toEqual(['a  b', 'a very long cell  c']);
});

test('what follows "--" is not a request for help', async () => {
  expect(await run('rule', 'add', '--', '--help')).toMatchObject({ code: 1, out: '' });
});

test('the process ends with the exit code, and a closed pipe is no error', async () => {
  jest.spyOn(process, 'on').mockReturnValue(process);
  for (const stream of [process.stdout, process.stderr])
    jest.spyOn(stream, 'write').mockImplementation((_text, done) => (done(), true));
  const onError = jest.spyOn(process.stdout, 'on').mockReturnValue(process.stdout);
  const exited = new Promise((done) =>
    jest.spyOn(process, 'exit').mockImplementation(done as never),
  );
  runProcess({}, async () => 7);
  const handle = onError.mock.calls[0][1] as (error: unknown) => void;
  expect(() => handle({ code: 'EPIPE' })).not.toThrow();
  expect(() => handle({ code: 'ENOSPC' })).toThrow('cannot write to stdout: the disk is full');
  expect(() => handle({ code: 'EIO' })).toThrow('cannot write to stdout: EIO');
  expect(() => handle(new Error('a bug'))).toThrow('a bug');
  expect(await exited).toBe(7);
  jest.restoreAllMocks();
});

test('tables and JSON cannot steer a terminal', () => {
  const stdout = new PassThrough();
  printTable(stdout, [['a\x1B', 'b']]);
  printJson(stdout, ['\u202E']);
  expect(String(stdout.read())).toBe('a\\u001b  b\n[\n  "\\u202e"\n]\n');
});
