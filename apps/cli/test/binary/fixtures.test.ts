import { git, makeRepository, readTree } from '@codegenie/testing';
import { join } from 'node:path';
import { parse } from 'yaml';
import { APP, codegenie, read, YAML } from './codegenie';

const row = (name: string, files: number, bytes: number, lines: number) => ({
  name,
  files,
  bytes,
  lines,
});

test.each([
  { name: 'empty_repo', primary: null, languages: [] },
  { name: 'js_only', primary: 'javascript', languages: [row('javascript', 3, 243, 8)] },
  {
    name: 'polyglot',
    primary: 'typescript',
    languages: [
      row('typescript', 2, 224, 6),
      row('go', 1, 64, 7),
      row('python', 1, 38, 2),
      row('shell', 1, 23, 2),
    ],
  },
])(
  '$name has its facts, and the same bytes in another locale without the cache',
  async ({ name, primary, languages }) => {
    const root = makeRepository(readTree(join(APP, '../../fixtures', name)));
    expect((await codegenie(['gather'], { cwd: root })).status).toBe(0);
    const yaml = read(root, YAML);
    const counts = Object.fromEntries(languages.map((one) => [one.name, one.files]));
    const facts = {
      confidence: 'high',
      warnings: [],
      errors: [],
      language_stack: { primary, counts },
      languages,
    };
    expect(parse(yaml).repo).toEqual({
      root: '.',
      git_commit: git(root, 'rev-parse', 'HEAD').trim(),
    });
    expect(parse(yaml).probes.language_detection).toEqual(facts);
    expect(JSON.parse(read(root, '.codegenie/context/raw/language_detection.json'))).toEqual({
      schema_version: '0.1.0',
      ...facts,
      languages: languages.toSorted((a, b) => (a.name < b.name ? -1 : 1)),
    });
    const env = { LC_ALL: 'tr_TR.UTF-8', TZ: 'Pacific/Chatham' };
    const again = await codegenie(['gather', root, '--no-cache', '--json'], { env });
    expect([JSON.parse(again.stdout), read(root, YAML)]).toEqual([parse(yaml), yaml]);
    expect(git(root, 'status', '--porcelain')).toBe('');
  },
);
