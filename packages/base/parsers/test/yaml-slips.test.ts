import { Composer } from 'yaml';
import { parseYaml } from '../src';

test('the library still has the private hook through which later slips are dropped', () => {
  expect(Reflect.get(new Composer(), 'onError')).toEqual(expect.any(Function));
});

test('of many slips the first is reported, and a warning before it does not hide it', () => {
  expect(parseYaml(`a: !odd 1\nb: [${',\n '.repeat(1000)}]\n`)).toMatchObject({
    ok: false,
    problem: { code: 'BAD_SYNTAX', line: 3 },
  });
});
