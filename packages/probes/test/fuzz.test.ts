import { sanitizeOutput } from '@codegenie/sanitizer';
import { faultRounds, fixturesIn, seededDice } from '@codegenie/testing';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { builtInProbes } from '../src';
import { runProbe, runWithUpstream } from './run-probe';

const ROUNDS = faultRounds(4);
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

function hasFixtures(name: string) {
  return existsSync(join(__dirname, '../../../fixtures', name));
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

// In memory, a reader's throw is not turned into READER_FAILED, and so it fails the run.
test.each(cases)('$title takes mutated files without throwing', async ({ probe, files }) => {
  const upstream = {};
  for (const earlier of builtInProbes) {
    if (![...probe.requires, ...probe.uses].includes(earlier.name)) continue;
    upstream[earlier.name] = { succeeded: true, output: await runWithUpstream(earlier, files) };
  }
  for (const path of new Set((await runProbe(probe, files, { upstream })).reads)) {
    for (let round = 0; round < ROUNDS; round += 1) {
      let text = files[path].toString('latin1');
      for (let edits = roll(3); edits >= 0; edits -= 1) text = mutate(text, roll);
      const tree = { ...files, [path]: Buffer.from(text, 'latin1') };
      const problem = await runProbe(probe, tree, { upstream })
        .then((output) => sanitizeOutput(output, { root: '/repository' }))
        .then((clean) => (clean.ok ? clean.value.errors[0] : clean.problem))
        .catch((error) => error.stack);
      expect(problem && { path, problem, text }).toBeUndefined();
    }
  }
});
