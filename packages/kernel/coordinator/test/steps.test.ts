import { ok } from '@codegenie/errors';
import { Assembled } from '@codegenie/probe-contract';
import { writeFiles } from '@codegenie/testing';
import { readdirSync, rmSync } from 'node:fs';
import * as z from 'zod';
import { fates, probe, project } from './plan';

const firstWord = { id: 'word', parse: (bytes) => ok(String(bytes).split(' ')[0]) };
const schema = z.strictObject({ rows: z.array(z.looseObject({ word: z.string() })) });

/** A step for each `.txt`, whose first word may name a file to follow, and then one that seals them all. */
function words(files = { 'a.txt': 'one', 'b.txt': 'two', 'more.inc': 'three' }) {
  const ran: string[] = [];
  const subject = probe('words', {
    declaredInputs: ['*.txt'],
    schema,
    async run(_, { files: all, steps }) {
      const read = [];
      for (const path of all.list()) {
        const step = await steps.run({ name: path, paths: [path] }, async ({ files: own }) => {
          ran.push(path);
          const { value: word } = await own.parse(path, firstWord);
          if (!word.endsWith('.inc')) return word;
          return (await own.follow(word)) ? (await own.parse(word, firstWord)).value : 'none';
        });
        read.push(step);
      }
      const given = read.map(({ digest }) => digest);
      const { value: part } = await steps.run({ name: 'all', given }, async (outer) => {
        const { value } = await outer.run({ name: 'inner', given }, async (inner) => {
          ran.push('seal');
          return inner.seal({ rows: read.map((step) => ({ word: step.value })) });
        });
        return value;
      });
      return new Assembled({ facts: steps.join([part]), summary: {}, warnings: [] });
    },
  });
  const health = probe('health', {
    uses: ['words'],
    run: (_, ctx) => ({ counts: ctx.upstream.words.counts }),
  });
  const bench = project(files, { remembers: true });
  async function after(edits = {}) {
    writeFiles(bench.root, edits);
    ran.length = 0;
    const { outputs } = await bench.run([subject, health]);
    const found = outputs.words.rawArtifacts.rows.map(({ word }) => word).join();
    return { ran: [...ran], found, counts: outputs.health.rawArtifacts.counts };
  }
  return { ...bench, after };
}

test('an edit runs its own step, and later ones only if what was found differs', async () => {
  const { after } = words();
  const { counts } = await after();
  expect(await after({ 'a.txt': 'one more' })).toEqual({
    ran: ['a.txt'],
    found: 'one,two',
    counts,
  });
  expect(await after({ 'b.txt': 'six' })).toEqual({
    ran: ['b.txt', 'seal'],
    found: 'one,six',
    counts,
  });
});

test('a recalled step still depends on what it followed, there or not', async () => {
  const { after } = words({
    'a.txt': 'more.inc',
    'b.txt': 'new.inc',
    'c.txt': 'x',
    'more.inc': 'one',
  });
  const { counts } = await after();
  expect(await after({ 'c.txt': 'y' })).toEqual({
    ran: ['c.txt', 'seal'],
    found: 'one,none,y',
    counts,
  });
  expect(await after({ 'more.inc': 'two' })).toMatchObject({
    ran: ['a.txt', 'seal'],
    found: 'two,none,y',
  });
  expect(await after({ 'new.inc': 'six' })).toMatchObject({
    ran: ['b.txt', 'seal'],
    found: 'two,six,y',
  });
});

test('a step whose shard is gone runs again, and one that is no more leaves no memo', async () => {
  const { after, root, cachePath } = words();
  await after();
  rmSync(`${cachePath}/shards`, { recursive: true });
  expect(await after()).toMatchObject({ ran: ['seal'], found: 'one,two' });
  rmSync(`${root}/a.txt`);
  await after();
  expect(readdirSync(`${cachePath}/memos/steps-v1-words.parses`)).toHaveLength(1);
});

test('a step that lists files runs again when one is added', async () => {
  const { root, run } = project({ 'a.txt': '' }, { remembers: true });
  const subject = probe('names', {
    declaredInputs: ['names:**'],
    run: async (_, { steps }) => ({
      names: (await steps.run({ name: 'list' }, async ({ files }) => files.list())).value,
    }),
  });
  await run([subject]);
  writeFiles(root, { 'b.txt': '' });
  expect((await run([subject])).outputs.names.rawArtifacts).toEqual({ names: ['a.txt', 'b.txt'] });
});

const sealing = (rows: object[]) => (steps) => steps.join([steps.seal({ rows })]);

async function resultOf(factsBy) {
  const run = async (_, { steps }) =>
    new Assembled({ facts: await factsBy(steps), summary: {}, warnings: [] });
  return project({ 'a.txt': '' }).run([probe('rows', { declaredInputs: ['*'], schema, run })]);
}

test('sealed rows are masked like any facts', async () => {
  const { outputs } = await resultOf(sealing([{ word: 'TOKEN=hunter2' }]));
  expect(outputs.rows.rawArtifacts).toEqual({ rows: [{ word: 'TOKEN=***' }] });
});

test.each([
  ['rows that miss the schema', sealing([{ word: 1 }]), 'INVALID_OUTPUT'],
  ['facts that were not joined', () => ({ rows: [{ word: 1 }] }), 'INVALID_OUTPUT'],
  ['a secret-shaped field', sealing([{ word: '', password: 'x' }]), 'SECRET_FIELD'],
  [
    'one in a step',
    (steps) => steps.run({ name: 'a' }, async () => ({ password: 'x' })),
    'SECRET_FIELD',
  ],
  ['a made-up part', (steps) => steps.join([{ rows: ['0'] }]), 'PROBE_FAILED'],
  [
    'names read behind a step',
    async (steps) => (await steps.run({ name: 'a' }, async () => 1)).files.list(),
    'PROBE_FAILED',
  ],
  [
    'a file read behind a step',
    async (steps) => (await steps.run({ name: 'a' }, async () => 1)).files.read('a.txt'),
    'PROBE_FAILED',
  ],
])('a probe fails for %s', async (_, factsBy, code) => {
  const result = await resultOf(factsBy);
  expect([fates(result).rows, result.outputs.rows.errors[0].code]).toEqual(['error', code]);
});
