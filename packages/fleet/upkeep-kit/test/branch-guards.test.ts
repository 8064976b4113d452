import { relianceOn, sanctityOf } from '../src';

const repo = {
  defaultBranch: 'trunk',
  rules: { sacred_branches: ['keep/*'], short_lived_branches: ['next'] },
  openPulls: [{ id: 'a', number: 7, baseRefName: 'stack', headRefName: 'topic' }],
};

test.each([
  ['trunk', 'it is the default branch'],
  ['keep/this', 'it is sacred'],
  ['release-1.2', 'it is sacred, by its long-lived name'],
  ['next', undefined],
  ['123-fix-login', undefined],
])('the name %s is guarded because %s', (name, reason) => {
  expect(sanctityOf(name, repo)).toBe(reason);
});

test.each([
  [{ name: 'stack', pulls: [] }, undefined, '#7 is open and uses it'],
  [{ name: 'topic', pulls: [] }, 'a', undefined],
  [{ name: 'other', pulls: [], isProtected: true }, undefined, 'it is protected'],
  [{ name: 'other' }, undefined, 'it has more pull requests than were read'],
])('others rely on %j, apart from %s, because %s', (branch, except, reason) => {
  expect(relianceOn(branch, repo, except)).toBe(reason);
});
