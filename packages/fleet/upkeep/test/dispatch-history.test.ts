import { like } from '@codegenie/fleet-testing';
import { COMMIT, failing, RESOLVED } from './failing';

const LIST = 'a\nb\nc\nd\ne\nf\ng\nh\n';
const REBASE = 'git rebase -q origin/base';
const CONTINUE = 'git add -A; GIT_EDITOR=true git rebase --continue';
const editTodo = (edit: string) =>
  `GIT_SEQUENCE_EDITOR="sed -i.bak ${edit}" GIT_EDITOR=true git rebase -qi origin/base`;

/** The user's commit, then a colleague's, and a base that has since gained `onBase`. */
function shared(onBase: Record<string, string> = { 'base.txt': 'x' }, defaults = '') {
  const bench = failing(defaults);
  const { api, pull } = bench;
  api.push('main', { 'list.txt': LIST });
  api.bare.git(['update-ref', `refs/heads/${pull.branch}`, api.tip('main')]);
  api.push(pull.branch, { 'src/price.js': '2\n' }, { message: 'Raise the price' });
  api.push(
    pull.branch,
    { 'list.txt': LIST.replace('a', 'A').replace('h', 'H'), 'theirs.txt': 'x' },
    { message: 'Add capitals', email: 'colleague@example.test' },
  );
  api.push('main', onBase);
  pull.mergeState = 'UNSTABLE';
  async function attempt(script: string) {
    const before = api.tip(pull.branch);
    bench.script(`${script}; ${RESOLVED}`);
    const { lines } = await bench.go();
    return { line: lines[0], isPushed: api.tip(pull.branch) !== before };
  }
  return { ...bench, attempt };
}

const refused = (problem: string | RegExp) => ({ line: like(problem), isPushed: false });
const PUSHED = { line: like('dispatch done'), isPushed: true };
const CONFLICTING = { 'list.txt': LIST.replace('a', 'z') };
const resolveAs = (text: string) => `${REBASE}; printf '${text}' > list.txt; ${CONTINUE}`;

test.each([
  ['a reset', `git reset -q --hard HEAD~2; ${COMMIT}`, 'drops .* "Raise the price"'],
  ['a squash', editTodo('2s/pick/fixup/'), '"Raise the price"'],
  ['an amend', 'echo y > theirs.txt; git commit -qa --amend --no-edit', 'alters theirs.txt'],
  ['a new author', 'git commit -q --amend --no-edit --reset-author', 'drops .* "Add capitals"'],
  ['a dropped commit', editTodo('2s/pick/drop/'), 'drops .* "Add capitals"'],
  [
    'an emptied commit',
    `${REBASE}; git read-tree -u --reset HEAD~; git commit -q --amend --allow-empty --no-edit`,
    'alters list.txt in .* "Add capitals"',
  ],
])('%s is not pushed', async (_name, script, problem) => {
  expect(await shared().attempt(script)).toEqual(refused(new RegExp(problem)));
});

test.each([
  ['takes the whole file from the base', LIST.replace('a', 'z')],
  ['takes the conflicting lines from the base', LIST.replace('a', 'z').replace('h', 'H')],
  ['loses a line that did not conflict', LIST.replace('a', 'Z')],
])('a rebase that %s is not pushed', async (_name, text) => {
  expect(await shared(CONFLICTING).attempt(resolveAs(text))).toEqual(
    refused(/gives up .*"Add capitals".* list\.txt/),
  );
});

test.each([
  ['a rebase and a new commit', undefined, `${REBASE}; ${COMMIT}`],
  ['a rebase that signs off', undefined, `${REBASE} --signoff`],
  ['a resolved conflict', CONFLICTING, resolveAs(LIST.replace('a', 'Z').replace('h', 'H'))],
  ['a rebase past a commit that the base has', { 'src/price.js': '2\n', other: 'x' }, REBASE],
])('%s is pushed', async (_name, onBase, script) => {
  expect(await shared(onBase).attempt(script)).toEqual(PUSHED);
});

test('a commit that the base took and then reverted may not be left out', async () => {
  const { api, attempt } = shared({ 'src/price.js': '2\n' });
  api.push('main', { 'src/price.js': '1\n' });
  expect(await attempt(REBASE)).toEqual(refused(/drops .* "Raise the price"/));
});

test('a commit that the base took and built on may be left out', async () => {
  const { api, attempt } = shared({ 'src/price.js': '2\n' });
  api.push('main', { 'src/price.js': '3\n' });
  expect(await attempt(REBASE)).toEqual(PUSHED);
});

test('a commit that undoes an earlier one may not be dropped', async () => {
  const { api, pull, attempt } = shared();
  api.push(pull.branch, { 'theirs.txt': null }, { message: 'Think again' });
  expect(await attempt(`git reset -q --hard HEAD~; ${COMMIT}`)).toEqual(refused('"Think again"'));
});

test.each([
  ['true', PUSHED],
  ['touch extra; git add extra', refused('a merge with changes of its own')],
])('a rebase may flatten a merge only if git made all of it: %s', async (edit, outcome) => {
  const { api, attempt } = shared();
  await attempt(`git merge -q --no-commit origin/base; ${edit}; git commit -qm Merge`);
  api.push('main');
  expect(await attempt(REBASE)).toEqual(outcome);
});

describe('guarded files', () => {
  const WORKFLOW = '.github/workflows/ci.yml';
  const add = (file: string) =>
    `mkdir -p $(dirname ${file}); echo x > ${file}; git add .; git commit -qm x`;

  test.each([
    [WORKFLOW, 'ci', 'hooks, codeowners'],
    ['docs/CODEOWNERS', 'codeowners', 'ci, hooks'],
    ['web/.husky/pre-commit', 'hooks', 'ci, codeowners'],
  ])('%s needs %s', async (file, kind, others) => {
    const allowing = (kinds: string) => shared(undefined, `dispatch_may_change: [${kinds}]`);
    expect(await allowing(others).attempt(add(file))).toEqual(
      refused(`${file}, and dispatch_may_change does not list ${kind}`),
    );
    expect(await allowing(kind).attempt(add(file))).toEqual(PUSHED);
  });

  test("the pull request's and the base's own changes to them pass", async () => {
    const { api, pull, attempt } = shared({ [WORKFLOW]: 'on: push' });
    api.push(pull.branch, { CODEOWNERS: '* @me' });
    expect(await attempt(`${REBASE}; ${COMMIT}`)).toEqual(PUSHED);
  });

  test.each([
    ['left out of a merge', 'git merge -q -s ours -m Merge origin/base'],
    ['moved away', `${REBASE}; git mv ${WORKFLOW} off.yml; git commit -qm x`],
  ])('one may not be %s', async (_name, script) => {
    const { attempt } = shared({ [WORKFLOW]: 'on: push' });
    expect(await attempt(script)).toEqual(refused(`it changes ${WORKFLOW}`));
  });
});
