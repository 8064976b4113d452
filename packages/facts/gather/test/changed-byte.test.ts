import { faultRounds, readTree, seededDice } from '@codegenie/testing';
import fs from 'node:fs';
import { join } from 'node:path';
import { verify } from '../src';
import { project } from './project';

const BYTES_PER_FILE = faultRounds(6);
const roll = seededDice();

jest.setTimeout(60_000 + BYTES_PER_FILE * 1000);

/** Every place if there are rounds enough, and otherwise both ends and a sample. */
function placesIn(length: number) {
  if (BYTES_PER_FILE >= length) return Array.from({ length }, (_, at) => at);
  return [0, length - 1, ...Array.from({ length: BYTES_PER_FILE }, () => roll(length))];
}

test('a changed byte in the YAML, a raw file or any record of the chain is reported', async () => {
  const { run, root, context, options } = project();
  for (const only of [['ci'], ['ci'], undefined]) await run({ only, cache: false });
  const names = Object.keys(readTree(context)).filter((name) => /\.(json|yaml)$/.test(name));
  expect(names.join()).toMatch(/raw\/code_map.*repo-context\.yaml(,runs\/[^,]+){3}$/);
  for (const name of names) {
    const path = join(context, name);
    const intact = fs.readFileSync(path);
    for (const at of placesIn(intact.length)) {
      // One bit is the change that is likeliest to leave the file valid.
      fs.writeFileSync(path, intact.with(at, intact[at] ^ (1 << roll(8))));
      const reported = (await verify(root, options)).mismatches.map(({ file }) => file);
      expect({ at, reported }).toEqual({ at, reported: [`context/${name}`] });
    }
    fs.writeFileSync(path, intact);
  }
  expect(await verify(root, options)).toMatchObject({ state: 'recorded', mismatches: [] });
});
