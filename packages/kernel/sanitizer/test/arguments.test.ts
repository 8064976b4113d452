import { sanitizeValue } from '../src';

test.each([
  [
    ['app', '--password', 'two words', '--port', '80'],
    ['app', '--password', '***', '--port', '80'],
  ],
  [
    ['--build-arg', 'A=b'],
    ['--build-arg', 'A=***'],
  ],
  [['--token', '$TOKEN', '--password-stdin', 'a b', '--token', '--verbose'], undefined],
])('the arguments %j', (list, masked) => {
  expect(sanitizeValue(list).value).toEqual(masked ?? list);
});
