import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { findPackages, findProjects, inMemory } from '@codegenie/lockfiles';
import { LANGUAGES } from '../src/languages';
import { languageOf, linkImports } from '../src/link';
import { mapped } from './mapped';

test.each(LANGUAGES)(
  '$id goes by extension, and its ecosystem has rules for imports',
  (language) => {
    expect(language.sources.filter((glob) => !/^\*\*\/\*\.[\w{},]+$/.test(glob))).toEqual([]);
    expect(ecosystemOf(language.ecosystem).imports).toBeDefined();
  },
);

test('a file has a language by its extension', () => {
  const paths = ['a/b.d.ts', 'b.pyi', 'a.go/README', 'go', 'a.rb'];
  expect(paths.map((path) => languageOf(path)?.id ?? '-').join(' ')).toBe(
    'javascript python - - -',
  );
});

test('an import is linked within the ecosystem of its language', async () => {
  const tree = {
    'package.json': '{"dependencies": {"redis": "4.0.0"}}',
    'requirements.txt': 'redis==5.0\n',
    'a.js': "import 'redis';\nimport './b.js';\n",
    'b.js': '',
    'c.py': 'import redis\n',
  };
  const { projects } = await findProjects(inMemory(tree));
  const facts = {
    ...(await findPackages(inMemory(tree))),
    projects: projects.map((one) => ({ ...one, depends_on: one.dependsOn })),
    ...(await mapped(tree)),
  };
  const linked = (ecosystems?) =>
    linkImports(facts, ecosystems).map(
      ({ row, link }) => `${row.file} ${link.project} ${link.packages[0].purl}`,
    );
  expect(linked()).toEqual(['a.js . pkg:npm/redis@4.0.0', 'c.py . pkg:pypi/redis@5.0']);
  expect(linked(['pypi'])).toEqual(['c.py . pkg:pypi/redis@5.0']);
});
