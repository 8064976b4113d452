import * as z from 'zod';
import { compiled } from '../src/compiled-schema';

const whole = z.strictObject({ few: z.array(z.string()), many: z.array(z.number()) });
const many = Array.from({ length: 600 }, (_, row): unknown => row);

test.each([
  ['sound facts', { few: ['a'], many }, undefined],
  ['no rows', { few: [], many: [] }, undefined],
  ['a bad last row', { few: [], many: many.with(599, 'x') }, ['many', 599]],
  ['a missing list', { many: [] }, ['few']],
  ['a field that is no list', { few: 1, many }, ['few']],
  ['an unknown field', { few: [], many: [], other: [] }, []],
  ['what is no object', [], []],
])('judges %s as zod does', (_, facts, path) => {
  const checked = compiled(whole).safeParse(facts);
  expect(checked.success ? undefined : checked.error.issues[0]?.path).toEqual(path);
});
