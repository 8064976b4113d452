import { like } from '@codegenie/fleet-testing';
import { fakeAgents, git, writeFiles } from '@codegenie/testing';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fleetToFix, LEAF } from './fixes';

jest.setTimeout(60_000);

const BRANCH = 'codegenie/fix-all';
const ALONE = 'fix: { allow_major: true, verify: sh test.sh }';
const HELPED = ALONE.replace(' }', ', agent: true }');
const TESTS = {
  'test.sh':
    'grep -q 1.0.1 package.json || exit 0\ngrep -q sprout index.js || { echo error: no grow; exit 1; }\n',
};
const ADAPT = `echo "require('leaf').sprout();" > index.js`;

/** An agent that does the next of these on each try, and keeps each prompt. */
function inTurn(...tries: string[]) {
  const cases = tries.map((one, index) => `${index + 1}) ${one};;`).join('\n');
  return `echo >> ~/runs; n=$(($(wc -l < ~/runs))); cp ~/prompt ~/prompt$n\ncase $n in\n${cases}\nesac`;
}

test('an agent finishes a fix that breaks the tests, and is not asked again', async () => {
  const { api, home, go, ask, script, runs } = await fleetToFix(HELPED, undefined, TESTS);
  const prompt = (turn: number) => readFileSync(join(home, `prompt${turn}`), 'utf8');
  script(inTurn('echo > notes.txt', `rm notes.txt; ${ADAPT}`));
  expect(await go()).toMatchObject({ exitCode: 0, lines: [like('open done')] });
  expect(prompt(1)).toMatch(
    /> leaf 1.0.0 in package-lock.json has TEST-1\n> tried: .*\n> .*no grow/,
  );
  expect(prompt(1)).toMatch(/why leaf\n[^]*index\.js[^]*refs leaf\n[^]*leaf\.grow\(\)/);
  expect(prompt(2)).toMatch(/was refused\n\n> "sh test.sh" passed before the change/);
  const { body } = api.pulls[0];
  expect(body).toContain('Review `index.js`, `package-lock.json`, `package.json`.');
  expect(body).toMatch(/`old 1.0.0 → 2.0.0` .*range\n[^]*`leaf 1.0.0 → 1.0.1` .*with an agent/);
  expect(body).toContain('`"sh test.sh" passes`');
  expect(git(api.bare.path, 'log', '--format=%B', `main..${BRANCH}`)).toMatch(
    /^Fix known vulnerabilities\n\nAssisted-by: scripted\nCodegenie-Campaign: .*\s*$/,
  );
  ask(ALONE);
  expect([(await go()).lines, runs()]).toEqual([[like('up to date')], 2]);
});

test('work that only hides a finding is refused, and the other fixes are still proposed', async () => {
  const { api, home, go, script, runs } = await fleetToFix(HELPED, undefined, TESTS);
  script(
    inTurn(
      `${ADAPT}; printf '[[IgnoredVulns]]\\nid = "TEST-1"\\n' > osv-scanner.toml`,
      'rm osv-scanner.toml package-lock.json',
      'git checkout HEAD -- package.json package-lock.json',
    ),
  );
  expect(await go()).toMatchObject({
    exitCode: 2,
    lines: [like('open done codegenie/fix-all: old 1.0.0 → 2.0.0; 1 left')],
    errors: [{ message: like('refused 3 times: leaf 1.0.0 is still in package-lock.json') }],
  });
  expect(runs()).toBe(3);
  expect(readFileSync(join(home, 'prompt2'), 'utf8')).toContain('which can hold exceptions');
  expect(readFileSync(join(home, 'prompt3'), 'utf8')).toContain('this is no longer known');
  expect(api.pulls[0].body).toMatch(/### Left unfixed\n\n- `leaf 1.0.0` .*no grow/);
  expect(git(api.bare.path, 'show', `${BRANCH}:index.js`)).toContain('leaf.grow()');
});

test('a fix that fails goes to a person, if no agent is asked or the agent does nothing', async () => {
  const { api, home, go, options, setPolicy } = await fleetToFix(ALONE, [LEAF], TESTS);
  setPolicy('agents: { claude: { env: [CLAUDE_CONFIG_DIR] } }');
  writeFiles(home, { 'script.json': '{}', 'log.jsonl': '' });
  const starts = () => readFileSync(join(home, 'log.jsonl'), 'utf8').match(/pid/g)?.length ?? 0;
  const PATH = `${fakeAgents().env.PATH}:${options.env.PATH}`;
  Object.assign(options.env, { PATH, CLAUDE_CONFIG_DIR: home });
  expect(await go()).toMatchObject({ exitCode: 2, lines: [like(/^open failed .*no grow/)] });
  expect(starts()).toBe(0);
  Object.assign(options, { agent: 'claude' });
  expect(await go()).toMatchObject({ exitCode: 2, lines: [like(/^open failed .*3 times/)] });
  expect([api.pulls, starts()]).toEqual([[], 3]);
});
