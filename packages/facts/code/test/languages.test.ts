import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES } from '../src/languages';

test("the registry lists every language's folder", () => {
  const source = join(__dirname, '../src');
  const folders = readdirSync(source).filter((name) =>
    existsSync(join(source, name, 'language.ts')),
  );
  expect(LANGUAGES.map(({ id }) => id).sort()).toEqual(folders);
});
