import { thrownBy } from '@codegenie/testing';
import * as z from 'zod';
import { checkValue, checkYaml } from '../src/checked-yaml';

const schema = z.strictObject({
  name: z.string().min(1).default('none'),
  limits: z
    .strictObject({
      retries: z.int().min(0).max(9).default(1),
      mode: z.enum(['a', 'b']).optional(),
    })
    .prefault({}),
  steps: z.array(z.strictObject({ run: z.string() })).default([]),
  byName: z.record(z.string().regex(/^\w+$/, 'is not a name'), z.boolean()).optional(),
});
const DEFAULTS = { name: 'none', limits: { retries: 1 }, steps: [] };

test.each(['', '# nothing\n', '---\n', 'limits:\n  # retries: 2\nsteps:\n'])(
  '%j sets nothing',
  (text) => {
    expect(checkYaml(text, 'f.yaml', schema).value).toEqual(DEFAULTS);
  },
);

test('a BOM and CRLF are harmless, and every value has a place', () => {
  const { value, placeOf } = checkYaml(
    '\uFEFFname: x\r\nsteps:\r\n  - run: go\r\n',
    'f.yaml',
    schema,
  );
  expect(value).toEqual({ ...DEFAULTS, name: 'x', steps: [{ run: 'go' }] });
  expect([placeOf('steps', 0, 'run'), placeOf('steps', 5)]).toEqual(['f.yaml:3', 'f.yaml:2']);
});

test.each([
  [
    'name: x\nlimits:\n  retrys: 2\n',
    'f.yaml:3 has no key "limits.retrys"',
    'did you mean "retries"?',
  ],
  ['steps:\n  - rum: x\n', 'f.yaml:2 has no key "steps.0.rum"', 'did you mean "run"?'],
  [
    'zzzzzzz: 1\n',
    'f.yaml:1 has no key "zzzzzzz"',
    'the keys here are name, limits, steps, byName',
  ],
  ['limits: { retries: 10 }', '"limits.retries" must be at most 9'],
  ['limits: { retries: -1 }', '"limits.retries" must be at least 0'],
  ['limits: { mode: c }', '"limits.mode" must be a or b'],
  ['name: ""', '"name" must not be empty'],
  ['\nsteps: x', 'f.yaml:2 "steps" must be a list'],
  ['steps:\n  - run:\n', 'f.yaml:2 "steps.0.run" is missing'],
  ['byName: { a-b: true }', '"byName.a-b" is not a name'],
  ['- a', 'f.yaml:1 the file must be a map'],
  ['name: a\nname: b', 'f.yaml:2 '],
])('%j is refused', (...[text, message, hint]) => {
  expect(thrownBy(() => checkYaml(text, 'f.yaml', schema))).toMatchObject({
    message: expect.stringContaining(message),
    ...(hint && { hint }),
  });
});

test('a value from code is refused in the same words', () => {
  expect(checkValue({}, 'the options', schema)).toEqual(DEFAULTS);
  expect(() => checkValue({ nam: 'x' }, 'the options', schema)).toThrow(
    'the options has no key "nam"',
  );
  expect(() => checkValue({ name: 1 }, 'the options', schema)).toThrow(
    'the options: "name" must be text',
  );
});
