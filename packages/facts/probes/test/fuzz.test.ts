import { sanitizeOutput } from '@codegenie/sanitizer';
import { faultRounds, fixturesIn, seededDice } from '@codegenie/testing';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtInProbes } from '../src';
import { runProbe, runWithUpstream } from './run-probe';

const ROUNDS = faultRounds(4);
/** A moment's work for a linear reader, and minutes for a quadratic one. */
const STRETCH = 500_000;
const MARKS = [...'"\'`()[]{}<>\\#*:=,.@$%&|!?/- \t\n\0\xff', '${', '{{', '/*', '<<', '../', '**'];
const WORDS = [
  '__proto__',
  'constructor',
  'toString',
  'null',
  'true',
  '-1',
  '1e999',
  '',
  '..',
  '%',
];
const VALUES = ['null', '[]', '{}', '0', '""', '[null]', '[[]]', '{"a":null}', '"__proto__"'];

jest.setTimeout(60_000 + ROUNDS * 2000);

/** Most edits keep the syntax valid, or they would never get past the parser to the reader. */
function mutate(text: string, roll: (bound: number) => number) {
  const pick = (items) => items[roll(items.length)];
  const swap = (pattern: RegExp, by: (found: string) => string) => {
    const match = pick([...text.matchAll(pattern)]);
    if (!match) return text;
    return text.slice(0, match.index) + by(match[0]) + text.slice(match.index + match[0].length);
  };
  return pick([
    () => swap(/[^]/g, () => pick(MARKS)),
    () => swap(/\w+/g, (word) => word + pick(MARKS)),
    () => swap(/[\w-]+/g, () => pick(WORDS)),
    () => swap(/[\w-]+/g, () => pick(text.match(/[\w-]+/g))),
    () => text.replaceAll(pick(text.match(/[\w-]+/g) ?? ['a']), pick(WORDS)),
    () => swap(/"[^"\n]*"|\[[^[\]]*\]|\{[^{}]*\}/g, () => pick(VALUES)),
    () => swap(/(?<=[:=] ).*[^,\n]/g, () => pick(VALUES)),
    () => swap(/.*\n/g, () => ''),
    () => swap(/.*\n/g, (line) => line + pick(text.match(/.*\n/g))),
    () => text.slice(0, roll(text.length)),
  ])();
}

/** A long run of one short piece, which is what makes a backtracking pattern or a rescan quadratic. */
function stretch(text: string, roll: (bound: number) => number) {
  const at = roll(text.length);
  const piece = [text.slice(at, at + 1 + roll(8)), MARKS[roll(MARKS.length)], ' '][roll(3)] || 'a';
  const run = piece.repeat(STRETCH / piece.length);
  return text.slice(0, at) + run + ['', '!', '\n'][roll(3)] + text.slice(at);
}

function hasFixtures(name: string) {
  return existsSync(join(__dirname, '../../../../fixtures', name));
}

// `build_system` reads the same manifests as `dependencies`, for other facts.
const cases = builtInProbes.flatMap((probe) =>
  [probe.name, ...(probe.name === 'build_system' ? ['dependencies', 'test_inventory'] : [])]
    .filter(hasFixtures)
    .flatMap(fixturesIn)
    .map(({ name, files }) => ({ title: `${probe.name} on ${name}`, probe, files })),
);

const RUNNERS = {
  Makefile: '.PHONY: test\nX := a\ndefine Y\nb\nendef\ntest lint: a $(X) ## Check\n\tnpm test\n',
  justfile: 'set shell := ["sh"]\nalias t := test\n[private]\ntest name="a" *rest: b\n  npm test\n',
  'Taskfile.yml': 'version: 3\ntasks:\n  test:\n    cmds:\n      - go test\n',
  '.tool-versions': 'nodejs 20.1.0 # pinned\n',
  '.gitattributes': '[attr]made linguist-generated\n*.js made linguist-language=Go\n',
  run: '#!/usr/bin/env -S node --a\n',
};
for (const probe of builtInProbes.filter(({ name }) => /^(build|language)_/.test(name))) {
  const files = Object.entries(RUNNERS).map(([path, text]) => [path, Buffer.from(text)]);
  cases.push({ title: `${probe.name} on task runners`, probe, files: Object.fromEntries(files) });
}

const roll = seededDice();

/** The files that a probe reads, and a check that it takes one of them changed. */
async function prepare({ probe, files }) {
  const upstream = {};
  for (const earlier of builtInProbes) {
    if (![...probe.requires, ...probe.uses].includes(earlier.name)) continue;
    upstream[earlier.name] = { succeeded: true, output: await runWithUpstream(earlier, files) };
  }
  // In memory, a reader's throw is not turned into READER_FAILED, and so it fails the run.
  async function expectToTake(path: string, text: string) {
    const tree = { ...files, [path]: Buffer.from(text, 'latin1') };
    const problem = await runProbe(probe, tree, { upstream })
      .then((output) => sanitizeOutput(output, { root: '/repository' }))
      .then((clean) => (clean.ok ? clean.value.errors[0] : clean.problem))
      .catch((error) => error.stack);
    expect(problem && { path, problem, text: text.slice(0, 5000) }).toBeUndefined();
  }
  const { reads } = await runProbe(probe, files, { upstream });
  return { paths: [...new Set(reads)], expectToTake };
}

test.each(cases)('$title takes mutated files without throwing', async (fixture) => {
  const { paths, expectToTake } = await prepare(fixture);
  for (const path of paths) {
    for (let round = 0; round < ROUNDS; round += 1) {
      let text = fixture.files[path].toString('latin1');
      for (let edits = roll(3); edits >= 0; edits -= 1) text = mutate(text, roll);
      await expectToTake(path, text);
    }
  }
});

test.each(cases)('$title takes a stretched file without hanging', async (fixture) => {
  const { paths, expectToTake } = await prepare(fixture);
  for (let round = 0; round < ROUNDS / 4 && paths.length > 0; round += 1) {
    const path = paths[roll(paths.length)];
    await expectToTake(path, stretch(fixture.files[path].toString('latin1'), roll));
    // Promises alone never let the test's time limit fire.
    await sleep(0);
  }
});
