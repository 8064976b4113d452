// What the scripts are made from. tools/system/completion.test.ts runs them in the real shells.
import { Command, Option } from 'clipanion';
import { PassThrough } from 'node:stream';
import { runApp, withCompletion } from '../src';

class AddRule extends Command {
  static paths = [['rule', 'add']];
  static usage = { description: "Add one's rule" };
  format = Option.String('-f,--format', { description: '<text|json> How [exactly]' });
  out = Option.String('--out', { description: '<dir> Where' });
  since = Option.String('--since', { description: '<ref> From when' });
  rule = Option.String({ name: 'rule|path' });
  async execute() {}
}

const app = withCompletion(
  { name: 'my-app', version: '1', tagline: '', commands: [AddRule], examples: [], exitCodes: {} },
  () => Promise.resolve({ rule: ['strict', 'lax'] }),
);

async function run(...argv: string[]) {
  const stdout = new PassThrough();
  const code = await runApp(app, argv, {
    env: {},
    stdout,
    stderr: stdout,
    openStdin: () => stdout,
  });
  return { code, text: String(stdout.read()) };
}

test.each([
  ['bash', "':'*) words='rule completion'"],
  ['bash', "'rule add:-f'|'rule add:--format') words='text json'"],
  ['bash', "'rule add:--since') words='' source=refs"],
  ['bash', "'rule add:'*) words='strict lax' source=files"],
  ['zsh', "'add:Add one'\\''s rule'"],
  ['zsh', "'*--out=[Where]:value:{_files -/}'"],
  ['zsh', '--format=[How \\[exactly\\]]'],
  ['fish', `-n "__my_app_is_at 'rule'" -a add -d 'Add one\\'s rule'`],
  ['fish', "-s f -l format -d 'How [exactly]' -x -a 'text json'"],
])('the script for %s has %s', async (shell, text) => {
  expect(await run('completion', shell)).toEqual({ code: 0, text: expect.stringContaining(text) });
});

test('another shell is refused', async () => {
  expect(await run('completion', 'csh')).toEqual({
    code: 1,
    text: expect.stringContaining('use bash, zsh or fish'),
  });
});
