import { loadParser } from '../src/syntax/grammars';
import { parserFor } from '../src/syntax/parse';

test('counts as an error the rest of a file that the grammar passes over', async () => {
  const parse = parserFor(await loadParser('kotlin'));
  const text = 'class Bytes(\n  imports = ["a.b"],\nfun last() = open()\n';
  const at = text.indexOf('open');
  expect(parse(text).errors.some(([start, end]) => start <= at && at < end)).toBe(true);
});
