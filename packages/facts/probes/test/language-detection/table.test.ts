import { compileGlobs } from '@codegenie/path-patterns';
import { MAYBE_CODE } from '../../src/language-detection/inputs';
import {
  isCode,
  languageNamed,
  languagesWithExtension,
  languagesWithFileName,
} from '../../src/language-detection/languages';
import { LINGUIST_ROWS } from '../../src/language-detection/linguist.gen';
import { DEFAULTS } from '../../src/language-detection/shared-extensions';
import { SIGNATURES } from '../../src/language-detection/signatures';
import { detect } from './detect';

const column = (index: 3 | 4) =>
  [...new Set(LINGUIST_ROWS.flatMap((row) => row[index].split('/')))].filter(Boolean);
const codeExtensions = column(3).filter((end) => languagesWithExtension(end).some(isCode));
const codeFileNames = column(4).filter((name) => languagesWithFileName(name).some(isCode));

test('every shared extension has a default', () => {
  const shared = codeExtensions.filter((end) => languagesWithExtension(end).length > 1);
  expect(shared).toEqual(expect.arrayContaining(['.h', '.m', '.pl']));
  expect(shared.filter((end) => !DEFAULTS.get(end))).toEqual([]);
});

test("a default is one of its extension's languages, or plain text", () => {
  const strays = [...DEFAULTS].filter(
    ([end, usual]) =>
      usual?.name !== 'text' && !languagesWithExtension(end).some((one) => one === usual),
  );
  expect(strays).toEqual([]);
});

test('every signature belongs to a language that shares an extension', () => {
  const sharing = [...DEFAULTS.keys()].flatMap(languagesWithExtension).map(({ name }) => name);
  expect([...SIGNATURES.keys()].filter((name) => !sharing.includes(name))).toEqual([]);
});

test('no file name belongs to two languages', () => {
  expect(codeFileNames.filter((name) => languagesWithFileName(name).length > 1)).toEqual([]);
});

test('every group of code is a language', () => {
  const code = LINGUIST_ROWS.flatMap(([name]) => languageNamed(name) ?? []).filter(isCode);
  expect(code.filter(({ group }) => languageNamed(group)?.name !== group)).toEqual([]);
});

test('the inputs exclude no code but the kind that shares .md', () => {
  const isInput = compileGlobs(MAYBE_CODE);
  const names = [...codeExtensions.map((end) => `a${end}`), ...codeFileNames, '.gitattributes'];
  expect(names.filter((name) => !isInput(`src/${name}`))).toEqual(['a.md']);
});

test('does not depend on the content of prose, data or images', async () => {
  const paths =
    'README README.html a/README.md a.md a.json a.yml yarn.lock go.sum a.png a.svg'.split(' ');
  const { dependsOn } = await detect(Object.fromEntries(paths.map((path) => [path, 'x'])));
  expect(paths.filter(dependsOn)).toEqual([]);
});

test('reads no file that its path rules out', async () => {
  const paths = ['a.ini', 'a.min.js', 'docs/a.py', 'vendor/a.go', 'Pods/a.m', 'a.py', 'task'];
  const { reads } = await detect(Object.fromEntries(paths.map((path) => [path, 'x'])));
  expect(reads).toEqual(['a.py', 'task']);
});
