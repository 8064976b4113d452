import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES } from '../src/languages';
import { SYMBOL_LANGUAGES } from '../src/symbols';

test("the registry lists every language's folder", () => {
  const source = join(__dirname, '../src');
  const folders = readdirSync(source).filter((name) =>
    existsSync(join(source, name, 'language.ts')),
  );
  expect(LANGUAGES.map(({ id }) => id).sort()).toEqual(folders);
});

test('every folder of symbols is in their registry', () => {
  const source = join(__dirname, '../src');
  const folders = readdirSync(source).filter((name) =>
    existsSync(join(source, name, 'symbols/language.ts')),
  );
  expect(SYMBOL_LANGUAGES.map(({ id }) => id).sort()).toEqual(folders);
});
