import { git, makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { ANSWERS } from '../src/catalog';
import { openRepository } from '../src/repository';
import { SHOP, textOf } from './shop';

const TOTAL = 'packages/cart/src/total.ts';
const open = (root: string) => openRepository(root, { out: makeFolder(), home: makeFolder() });

const root = makeRepository(SHOP);
writeFiles(root, { Dockerfile: 'FROM node:22\n' });
const shop = open(root);

const QUESTIONS = [
  ['show', { probe: 'ci' }, 'ci.yml'],
  ['why', { package: 'round' }, 'money@2.1.0'],
  ['vulns', {}, 'there is no store of advisories'],
  ['owners', { files: [join(root, TOTAL)] }, '@cart'],
  ['where', { symbol: 'total' }, `${TOTAL}:3`],
  ['refs', { symbol: 'total' }, `${TOTAL}:3`],
  ['calls', { symbol: 'total' }, 'Callers of constant total'],
  ['outline', { path: TOTAL }, 'total'],
  ['file', { path: join(root, TOTAL) }, 'Imported by'],
  ['impact', {}, 'Dockerfile'],
  ['impact', { files: [TOTAL], format: 'paths' }, 'packages/web/page.test.ts'],
  ['impact', { files: [TOTAL], format: 'markdown' }, '| `packages/web/page.test.ts` |'],
  ['impact', { files: ['README.md'], format: 'markdown' }, 'None was found.'],
  ['diff', { from: 'HEAD' }, '22'],
  ['diff', { from: 'HEAD', format: 'markdown' }, '`Dockerfile'],
  ['context', { query: 'cart total' }, `${TOTAL}:3`],
  ['brief', { tokens: 300 }, '# `shop`'],
  ['sbom', { toolVersion: '1', time: new Date(0) }, '"bomFormat": "CycloneDX"'],
  ['report', { toolVersion: '1', title: 'Tea' }, '<title>Tea'],
] as const;

test.each(QUESTIONS)('a program can ask %s', async (name, input, expected) => {
  const described = await ANSWERS[name].describe(await ANSWERS[name].ask(shop, input), input);
  expect(typeof described === 'string' ? described : textOf(described)).toContain(expected);
});

test('every answer is listed under its name, has its files, and is asked above', () => {
  const names = Object.values(ANSWERS).map(({ name }) => name);
  expect(Object.keys(ANSWERS)).toEqual(names);
  expect(new Set(QUESTIONS.map(([name]) => name))).toEqual(new Set(names));
  expect(fs.readdirSync(join(__dirname, '../src/ask'))).toEqual(
    names.map((name) => `${name}.ts`).sort(),
  );
});

test.each([
  ['impact', { paths: [TOTAL] }, 'impact has no input "paths"'],
  ['impact', { files: TOTAL }, `files cannot be "${TOTAL}"`],
  ['impact', { format: 'xml' }, 'format cannot be "xml"'],
  ['brief', { tokens: 0 }, 'tokens cannot be 0'],
  ['diff', { from: 'HEAD', all: 1 }, 'all cannot be 1'],
  ['why', {}, 'package is missing'],
])('%s refuses %j', async (name, input, message) => {
  await expect(ANSWERS[name].ask(shop, input)).rejects.toMatchObject({
    code: 'BAD_USAGE',
    message,
  });
});

test('impact needs no fetch in a blobless clone, and agrees with a full one', async () => {
  const full = makeRepository({ ...SHOP, '.codegenie/config.yaml': 'retain_runs: 5\n' });
  git(full, 'rm', '-q', TOTAL);
  writeFiles(full, { 'README.md': '# New\n', 'new.md': 'a\n', '.codegenie/config.yaml': '{}\n' });
  git(full, 'add', '-A');
  git(full, 'commit', '-qm', 'change');
  git(full, 'config', 'uploadpack.allowFilter', 'true');
  const clone = makeFolder();
  git(clone, 'clone', '-q', '--filter=blob:none', `file://${full}`, '.');
  const input = { since: 'HEAD~1' };
  const answer = await ANSWERS.impact.ask(open(clone), input);
  const expected = await ANSWERS.impact.ask(open(full), input);
  expect(answer.changed).toEqual(['README.md', 'new.md', TOTAL]);
  expect(answer.reached).toContain('packages/web/page.test.ts');
  expect(answer).toMatchObject({ reached: expected.reached, tests: expected.tests });
  // The old facts themselves cannot be known, and nothing was fetched for them.
  await expect(ANSWERS.diff.ask(open(clone), { from: 'HEAD~1' })).rejects.toMatchObject({
    code: 'GIT_FAILED',
  });
});
