import { git, makeFolder, makeRepository } from '@codegenie/testing';
import { join } from 'node:path';
import { isClone, originOf, remoteOf, slugOf, slugOn } from '../src';

test.each([
  ['https://user:secret@GitHub.com/acme/api.git/', 'acme/api'],
  ['git@github.com:acme/api', 'acme/api'],
  ['ssh://git@ssh.github.com:443/acme/api', 'acme/api'],
  ['git@github.com-work:acme/api', 'acme/api'],
  ['github-work:acme/api', 'acme/api'],
  ['git@github.com.example.test:acme/api', undefined],
  ['git@github.com-work.example.test:acme/api', undefined],
  ['https://github.com/acme/api/tree/main', undefined],
])('%s is the slug %s', (url, slug) => {
  expect(slugOn('github.com', remoteOf(url)!)).toBe(slug);
});

test.each(['/srv/api', 'file:///srv/api', 'ext::sh', 'https://x.test/a/../b', ''])(
  '%j is no remote and no slug',
  (text) => {
    expect([remoteOf(text), slugOf(text)]).toEqual([undefined, undefined]);
  },
);

test("a clone's remote is origin, or else its first, and a linked worktree shares it", () => {
  const clone = makeRepository();
  const linked = join(makeFolder(), 'linked');
  expect([isClone(clone), isClone(linked), originOf(clone)]).toEqual([true, false, undefined]);
  git(clone, 'remote', 'add', 'upstream', 'git@a.test:b/c');
  expect(originOf(clone)).toEqual({ name: 'upstream', url: 'git@a.test:b/c' });
  git(clone, 'remote', 'add', 'origin', '/srv/a #1');
  git(clone, 'worktree', 'add', '-q', linked);
  expect(originOf(linked)).toEqual({ name: 'origin', url: '/srv/a #1' });
});
