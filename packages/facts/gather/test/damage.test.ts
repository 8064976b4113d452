import { faultRounds, makeFolder, readTree, seededDice, writeFiles } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { collectGarbage, verify } from '../src';
import { artifactOf, moveClock, project, SOURCES } from './project';

const FILES = { ...SOURCES, 'go.mod': 'module example.test/a\nrequire example.test/b v1.2.3\n' };
const OPTIONS = { only: ['dependencies'], generatedAt: new Date(0) };
const ROUNDS = Math.ceil(faultRounds(1) / 20);
const roll = seededDice();

jest.setTimeout(60_000 + ROUNDS * 60_000);
// So that there is a stat memo to damage.
beforeEach(() => moveClock(5000));
afterEach(() => jest.restoreAllMocks());

/** Changes one digit, which leaves JSON valid and is the hardest damage to notice. */
function garble(path: string) {
  const text = fs.readFileSync(path, 'latin1');
  const digits = [...text.matchAll(/\d/g)];
  const at = digits[roll(digits.length)]?.index ?? 0;
  fs.writeFileSync(
    path,
    text.slice(0, at) + (text[at] === '1' ? '2' : '1') + text.slice(at + 1),
    'latin1',
  );
}

test.each([
  { how: 'truncated', damage: (path) => fs.truncateSync(path, roll(fs.statSync(path).size)) },
  { how: 'garbled', damage: garble },
  { how: 'deleted', damage: (path) => fs.rmSync(path) },
])('no fact changes with each cache file $how in turn', async ({ damage }) => {
  const { run, root, cache, context, options } = project(FILES);
  const truth = artifactOf(await run({ ...OPTIONS, cache: false }));
  await run(OPTIONS);
  const healthy = readTree(cache);
  expect(Object.keys(healthy).join()).toMatch(/blobs.*index.*last-run.*parse.*stat/);
  for (let round = 0; round < ROUNDS; round += 1) {
    // Damage to these two replaces the whole cache, which own-cache.test.ts covers.
    for (const name of Object.keys(healthy).filter((one) => !one.startsWith('.origin/'))) {
      damage(join(cache, name));
      // Without the YAML the short way is closed, and the index and the blobs have to be read.
      fs.rmSync(join(context, 'repo-context.yaml'));
      // Without the index the probes run, and their parse memos have to be read.
      if (name.includes('parse')) fs.rmSync(join(cache, 'index.jsonl'));
      expect({ name, facts: artifactOf(await run(OPTIONS)) }).toEqual({ name, facts: truth });
      expect({ name, ...(await verify(root, options)) }).toMatchObject({ name, mismatches: [] });
    }
  }
});

describe.each(['live', 'dangling'])('a %s link', (kind) => {
  test('at any output path is refused with exit 5, and nothing is written through it', async () => {
    const { run, root, options } = project(FILES);
    await run(OPTIONS);
    writeFiles(root, { 'new.py': '\n' });
    const passing = ['.lock', '.publishing', '.unaudited', 'repo-context.yaml.invalid'];
    const names = [
      '',
      ...fs.readdirSync(join(root, '.codegenie'), { recursive: true, encoding: 'utf8' }),
      ...passing.map((name) => `context/${name}`),
      'cache/.lock',
    ];
    for (const name of names) {
      const path = join(root, '.codegenie', name);
      const outside = makeFolder();
      const moved = join(outside, 'moved');
      const existed = fs.existsSync(path);
      if (existed) fs.renameSync(path, moved);
      else fs.writeFileSync(moved, 'theirs');
      fs.symlinkSync(kind === 'live' ? moved : join(outside, 'absent'), path);
      const before = readTree(outside);
      for (const act of [() => run(OPTIONS), () => collectGarbage(root, options)]) {
        const refusal = await act().catch((error) => error);
        expect([name, refusal.code, refusal.exitCode]).toEqual([name, 'OUTPUT_IS_LINK', 5]);
      }
      expect([fs.readdirSync(outside), readTree(outside)]).toEqual([['moved'], before]);
      fs.unlinkSync(path);
      if (existed) fs.renameSync(moved, path);
    }
  });
});
