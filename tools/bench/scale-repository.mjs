// A monorepo of any size: packages of 100 files each, which import one another, under one lockfile.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const FILES_PER_PACKAGE = 100;
const EXTERNALS = 1500;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const folderOf = (id) => `packages/team-${id % 20}/unit-${id}`;
const externalOf = (id) => `library-${id % EXTERNALS}`;
/** Packages form a tree, so each has dependents and none is in a cycle. */
const parentOf = (id) => `@scale/unit-${id >> 1}`;

function manifestOf(id) {
  const externals = times(5, (nth) => [externalOf(id * 7 + nth), '^1.0.0']);
  return {
    name: `@scale/unit-${id}`,
    version: '1.0.0',
    main: 'src/index.ts',
    scripts: { build: 'tsc', test: 'jest' },
    dependencies: { ...(id > 0 && { [parentOf(id)]: '*' }), ...Object.fromEntries(externals) },
    devDependencies: { jest: '^1.0.0' },
  };
}

function moduleOf(id, nth) {
  const imports = [
    `import { join } from 'node:path';`,
    `import { check } from '${externalOf(id * 7 + (nth % 5))}';`,
    nth > 0 ? `import { step${nth - 1}_0 } from './part-${nth - 1}';` : '',
    id > 0 && nth % 4 === 0 ? `import { step0_1 as inherited } from '${parentOf(id)}';` : '',
  ];
  const steps = times(
    2 + (nth % 7),
    (step) => `
/** Step ${step} of part ${nth} in unit ${id}. */
export function step${nth}_${step}(items: readonly string[], limit = ${id}): string[] {
  const kept = items.filter((item) => check(item) && item.length < limit);
  if (kept.length === 0) throw new Error('nothing is left after step ${step}');
  return kept.map((item) => join('unit-${id}', item));
}
`,
  );
  return `${imports.join('\n')}\n${steps.join('')}`;
}

function testOf(id, nth) {
  return `import { step${nth}_0 } from '../src/part-${nth}';

test('part ${nth} of unit ${id} refuses an empty list', () => {
  expect(() => step${nth}_0([])).toThrow();
});
`;
}

function packageOf(id) {
  return [
    ['package.json', json(manifestOf(id))],
    ['tsconfig.json', json({ extends: '../../../tsconfig.json', include: ['src'] })],
    ['README.md', `# Unit ${id}\n\nStart at [the index](src/index.ts), and run \`npm test\`.\n`],
    ['Dockerfile', `FROM node:20\nCOPY . /unit-${id}\nCMD ["node", "src/index.js"]\n`],
    ['src/index.ts', times(45, (nth) => `export * from './part-${nth}';\n`).join('')],
    ...times(45, (nth) => [`src/part-${nth}.ts`, moduleOf(id, nth)]),
    ...times(15, (nth) => [`test/part-${nth}.test.ts`, testOf(id, nth)]),
    ...times(15, (nth) => [
      `test/fixtures/case-${nth}.json`,
      json({ id, rows: times(20, Number) }),
    ]),
    ...times(10, (nth) => [`scripts/job_${nth}.py`, `print(${id}, ${nth})\n`.repeat(40)]),
    ...times(7, (nth) => [`styles/view-${nth}.css`, `.v${id} { top: ${nth}px; }\n`.repeat(30)]),
    ...times(3, (nth) => [`docs/topic-${nth}.md`, `# Topic ${nth}\n\nSee [it](../README.md).\n`]),
  ].map(([name, text]) => [`${folderOf(id)}/${name}`, text]);
}

function rootFilesOf(packages) {
  const manifest = { name: 'scale', private: true, workspaces: ['packages/*/*'] };
  const locked = [
    ['', manifest],
    ...[...times(EXTERNALS, externalOf), 'jest'].map((name) => [
      `node_modules/${name}`,
      { version: '1.0.0', license: 'MIT' },
    ]),
    ...times(packages, (id) => [folderOf(id), manifestOf(id)]),
    ...times(packages, (id) => [
      `node_modules/@scale/unit-${id}`,
      { resolved: folderOf(id), link: true },
    ]),
  ];
  return Object.entries({
    'package.json': json(manifest),
    'package-lock.json': json({ lockfileVersion: 3, packages: Object.fromEntries(locked) }),
    'tsconfig.json': json({ compilerOptions: { strict: true } }),
    '.gitignore': '.codegenie/\nnode_modules/\n',
    '.github/CODEOWNERS': times(
      packages,
      (id) => `/${folderOf(id)}/ @scale/team-${id % 20}\n`,
    ).join(''),
    '.github/workflows/ci.yml':
      'on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: npm test\n',
  });
}

function writeAll(root, files) {
  for (const folder of new Set(files.map(([name]) => dirname(name))))
    mkdirSync(join(root, folder), { recursive: true });
  for (const [name, text] of files) writeFileSync(join(root, name), text);
}

export const A_SOURCE_FILE = `${folderOf(0)}/src/part-0.ts`;

export function writeRepository(root, files) {
  const packages = Math.ceil(files / FILES_PER_PACKAGE);
  writeAll(root, rootFilesOf(packages));
  for (let id = 0; id < packages; id += 1) writeAll(root, packageOf(id));
}
