import { LANGUAGES } from '@codegenie/code/languages';
import { LOCK_FILES, MANIFEST_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import { PIPELINE_FILES } from '../../src/ci/inputs';
import { UNREAD_FORMATS } from '../../src/gaps/unread-formats';
import { UNREAD_LANGUAGES, unreadLanguageOf } from '../../src/gaps/unread-languages';

/** A path for each alternative in a glob. */
function samplesOf(glob: string): string[] {
  const [whole, choices] = /\{([^{}]*)\}/.exec(glob) ?? [];
  if (whole) return choices.split(',').flatMap((one) => samplesOf(glob.replace(whole, one)));
  return [
    glob
      .replaceAll('**/', '')
      .replace(/\[(.)[^\]]*\]/g, '$1')
      .replaceAll('*', 'x'),
  ];
}

const READ = [
  MANIFEST_FILES,
  LOCK_FILES,
  ...Object.values(PIPELINE_FILES),
  ...LANGUAGES.map(({ sources }) => sources),
];
const matchers = READ.map((globs) => compileGlobs(globs));
const isRead = (path: string) => matchers.some((matches) => matches(path));

test('no listed format is one that a registry reads', () => {
  expect(UNREAD_FORMATS.length).toBeGreaterThanOrEqual(40);
  const listed = UNREAD_FORMATS.flatMap(({ files }) => files);
  const isListed = compileGlobs(listed);
  const samples = listed.flatMap(samplesOf);
  expect(samples.filter((path) => !isListed(path))).toEqual([]);
  expect(samples.filter(isRead)).toEqual([]);
  const read = READ.flat().filter((glob) => !glob.startsWith('!'));
  expect(read.flatMap(samplesOf).filter((path) => isListed(path))).toEqual([]);
});

test('no listed language is one that the code map reads', () => {
  const isMapped = compileGlobs(LANGUAGES.flatMap(({ sources }) => sources));
  const samples = UNREAD_LANGUAGES.flatMap(({ extensions }) => extensions.map((one) => `a.${one}`));
  expect(samples.filter((path) => isMapped(path))).toEqual([]);
});

test('a language that can import a mapped one, and is not mapped itself, is listed', () => {
  const names = UNREAD_LANGUAGES.map(({ name }) => name.toLowerCase());
  const importers = LANGUAGES.flatMap(({ unreadImporters = [] }) => unreadImporters);
  expect(importers.filter((name) => !names.includes(name))).toEqual([]);
  expect(unreadLanguageOf('rb')).toBeUndefined();
});
