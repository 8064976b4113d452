import { makeFolder, makeRepository, writeFiles } from '@codegenie/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { projectsIn, readJson, ROOT, subpathsOf } from '../checks/test/workspace';
import { expectToAnswer, expectToGather, MINUTES, npmInstall, run } from './installing';

jest.setTimeout(20 * MINUTES);

const published = (group: string) =>
  projectsIn(group)
    .map(({ manifest }) => manifest)
    .filter((manifest) => !manifest.private);
const packages = published('packages');
const apps = published('apps');
const projects = [...packages, ...apps];
const pinned = (name: string) => `${name}@${readJson(ROOT, 'package.json').devDependencies[name]}`;

const tarballs = makeFolder();
function tarballOf(name: string) {
  const { version } = projects.find((project) => project.name === name);
  return join(tarballs, `${name.slice(1).replace('/', '-')}-${version}.tgz`);
}

/** These, and all of ours that they need. npm would look in the registry for any that was left out. */
function withDependencies(names: string[]) {
  const needed = new Set(names);
  for (const name of needed) {
    const { dependencies, optionalDependencies } = projects.find((ours) => ours.name === name);
    for (const dependency of Object.keys({ ...dependencies, ...optionalDependencies }))
      if (dependency.startsWith('@codegenie/')) needed.add(dependency);
  }
  return [...needed];
}

function consumerOf(names: string[], ...others: string[]) {
  const folder = makeFolder({ 'package.json': '{ "private": true }' });
  npmInstall(folder, ...withDependencies(names).map(tarballOf), ...others);
  return folder;
}

function lint(...paths: string[]) {
  return JSON.parse(run(ROOT, ['node', 'tools/release/lint-tarballs.mjs', ...paths]));
}

beforeAll(() => void run(ROOT, ['node', 'tools/release/pack.mjs', tarballs]));

test('publint and are-the-types-wrong find nothing in any tarball', () => {
  const paths = projects.map(({ name }) => tarballOf(name));
  expect(lint(...paths)).toEqual(Object.fromEntries(paths.map((path) => [path, []])));
});

test('they do find a missing file and types of the wrong format', () => {
  const exports = { '.': { types: './a.d.ts', default: './a.mjs' }, './b': './b.js' };
  const folder = makeFolder({
    'package.json': JSON.stringify({ name: 'broken', version: '1.0.0', exports }),
    'a.d.ts': 'export declare const a: 1;',
    'a.mjs': 'export const a = 1;',
  });
  const path = join(folder, run(folder, ['npm', 'pack']).trim());
  expect(lint(path)[path]).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/b\.js.*not exist/),
      expect.stringContaining('FalseCJS'),
    ]),
  );
});

test('an ES module among CJS files is found, and one quoted in a string is not', () => {
  const folder = makeFolder({
    'package.json': '{ "name": "app", "version": "1.0.0", "type": "commonjs", "bin": "bin.js" }',
    'bin.js': '#!/usr/bin/env node\n',
    'quoted.js': 'const template = `\nexport default 1;`;',
    'real.js': 'export default 1;',
  });
  const path = join(folder, run(folder, ['npm', 'pack']).trim());
  expect(lint(path)[path]).toEqual([expect.stringContaining('/real.js is written in ESM')]);
});

test.each(projects)('$name packs its licence and README, and nothing stray', ({ name }) => {
  const files = run(ROOT, ['tar', '-tzf', tarballOf(name)])
    .trim()
    .split('\n');
  expect(files).toEqual(expect.arrayContaining(['package/LICENSE', 'package/README.md']));
  const stray = /^package\/(?:test|coverage|scripts)\/|\/\.|metafile-|\.tgz$/;
  expect(files.filter((file) => stray.test(file))).toEqual([]);
});

test('every entry point loads when installed, as ESM and as CJS', () => {
  const folder = consumerOf(packages.map(({ name }) => name));
  const entries = packages.flatMap((manifest) =>
    subpathsOf(manifest).map((subpath) => posix.join(manifest.name, subpath)),
  );
  const script = `for (const entry of process.argv.slice(1)) { require(entry); import(entry); }`;
  expect(run(folder, ['node', '--eval', script, ...entries])).toBe('');
});

describe('a gatherer built from the kernel packages alone', () => {
  const source = readFileSync(join(__dirname, 'consumer/gatherer.ts'), 'utf8');
  let folder: string;

  beforeAll(() => {
    const imported = source.match(/@codegenie\/[\w-]+/g) ?? [];
    folder = consumerOf(imported, ...['typescript', '@types/node', 'zod'].map(pinned));
    writeFiles(folder, { 'gatherer.mts': source, 'gatherer.cts': source });
    const options = ['--strict', '--module', 'node16', '--target', 'es2023', '--lib', 'es2023'];
    run(folder, ['node_modules/.bin/tsc', ...options, 'gatherer.mts', 'gatherer.cts']);
  });

  test('installs neither gather nor probes', () => {
    const installed = readdirSync(join(folder, 'node_modules/@codegenie'));
    expect(installed).toContain('coordinator');
    expect(installed.filter((name) => ['gather', 'probes'].includes(name))).toEqual([]);
  });

  test.each(['gatherer.mjs', 'gatherer.cjs'])('%s runs, sanitizes and caches', (program) => {
    const argv = ['node', program, makeRepository({ 'lib/Makefile': 'all:\n' }), makeFolder()];
    const facts = { files: ['lib/Makefile'], command: 'NPM_TOKEN=*** make' };
    expect(JSON.parse(run(folder, argv))).toMatchObject({ how: 'ran', facts });
    expect(JSON.parse(run(folder, argv))).toMatchObject({ how: 'cache_hit', facts });
  });
});

describe.each(apps)('$name, installed alone', ({ name, bin }) => {
  let folder: string;
  beforeAll(() => void (folder = consumerOf([name])));

  test.each(Object.keys(bin))('%s answers', (command) => {
    expectToAnswer(join(folder, 'node_modules/.bin', command));
  });

  if ('codegenie' in bin) {
    test('gathers', () => expectToGather(join(folder, 'node_modules/.bin/codegenie')));

    test('passes on the licences of what it bundles', () => {
      const notices = join(folder, 'node_modules', name, 'dist/THIRD-PARTY-NOTICES');
      expect(readFileSync(notices, 'utf8')).toMatch(/^yaml [\d.]+ \(ISC\)\n\nCopyright/m);
    });
  }
});
