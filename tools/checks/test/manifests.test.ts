import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { preProcessFile } from 'typescript';
import { projectsIn, readJson, ROOT, subpathsOf } from './workspace';

const workspace = readJson(ROOT, 'package.json');
const packages = projectsIn('packages');
const apps = projectsIn('apps');
const projects = [...packages, ...apps];

const versions = {
  ...workspace.dependencies,
  ...workspace.devDependencies,
  ...Object.fromEntries(
    [...projects, ...projectsIn('tools')].map(({ manifest }) => [manifest.name, manifest.version]),
  ),
};

/** How a test reaches each folder of the workspace that is no project. */
const OUTSIDE = {
  'docs/': /(?:__dirname|APP|WORKSPACE), '(?:\.\.\/)*docs\//,
  'fixtures/': /fixturesIn|\.\.\/\.\.\/fixtures\b/,
};

/** The packages that the code below `folder` imports. */
function importsIn(folder: string) {
  const files = existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: 'utf8' })
    : [];
  const names = files
    .filter((file) => /\.(?:ts|mjs)$/.test(file) && !file.includes('fixtures/'))
    .map((file) => preProcessFile(readFileSync(join(folder, file), 'utf8'), true, true))
    .flatMap(({ importedFiles }) => importedFiles.map(({ fileName }) => fileName))
    .filter((name) => !name.startsWith('.') && !isBuiltin(name))
    .map((name) => name.split('/', name.startsWith('@') ? 2 : 1).join('/'));
  return [...new Set(names)].sort();
}

test('the projects are found', () => {
  expect(projects.map(({ name }) => name)).toEqual(expect.arrayContaining(['errors', 'cli']));
});

describe.each(projects)('$name', ({ name, folder, manifest }) => {
  const declared = { ...manifest.dependencies, ...manifest.devDependencies };

  test('has the fields that all projects share', () => {
    expect(manifest).toMatchObject({
      name: expect.stringMatching(/^@codegenie\//),
      description: expect.stringMatching(/\w/),
      license: workspace.license,
      engines: workspace.engines,
      type: 'commonjs',
      scripts: { test: 'jest', lint: 'eslint .' },
      // Projects with one id share jest's cache of transformed files.
      jest: { id: 'codegenie', preset: '@codegenie/testing' },
    });
  });

  test('gives Nx the commands of its scripts, to run without npm', () => {
    const targets = manifest.nx.tags.includes('type:app') ? ['test'] : ['build', 'test'];
    const commands = targets.map((target) => [target, { command: manifest.scripts[target] }]);
    expect(manifest.nx.targets).toMatchObject(Object.fromEntries(commands));
  });

  test('either knows or acts', () => {
    const scopes = manifest.nx.tags.filter((tag: string) => tag.startsWith('scope:'));
    expect([['scope:know'], ['scope:act']]).toContainEqual(scopes);
  });

  test('has a README with an example', () => {
    expect(readFileSync(join(folder, 'README.md'), 'utf8')).toMatch(/^# [^]*^```\w/m);
  });

  test("pins each dependency, at the workspace's version if it has one", () => {
    const pins = Object.keys(declared).map((dependency) => [
      dependency,
      versions[dependency] ?? expect.stringMatching(/^\d+\.\d+\.\d+/),
    ]);
    expect(declared).toEqual(Object.fromEntries(pins));
  });

  test('names what its tests read outside it, in nx.namedInputs.outside', () => {
    const tests = readdirSync(join(folder, 'test'), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => readFileSync(join(folder, 'test', file), 'utf8'))
      .join('\n');
    const read = Object.entries(OUTSIDE).filter(([, pattern]) => pattern.test(tests));
    const inputs = (manifest.nx.namedInputs?.outside ?? []).join();
    const unnamed = read.map(([path]) => path).filter((path) => !inputs.includes(path));
    expect({ [name]: unnamed }).toEqual({ [name]: [] });
  });

  test('declares the projects that its tests import, so that Nx reruns them', () => {
    const undeclared = importsIn(join(folder, 'test')).filter(
      (used) => used.startsWith('@codegenie/') && used !== manifest.name && !(used in declared),
    );
    expect({ [name]: undeclared }).toEqual({ [name]: [] });
  });
});

describe.each(packages)('$name', ({ name, folder, manifest }) => {
  test('is named for its folder and built like the others', () => {
    expect(manifest).toMatchObject({
      name: `@codegenie/${name}`,
      sideEffects: false,
      main: './dist/index.js',
      types: './dist/index.d.ts',
      files: expect.arrayContaining(['dist']),
      scripts: { build: 'tsup --config ../../../tools/build/package.config.mjs' },
      exports: { '.': expect.anything(), './package.json': './package.json' },
    });
  });

  test('is on the side of the fence that its folder shows', () => {
    const isActing = /\/packages\/(?:fleet|agent)\/[^/]+$/.test(folder);
    expect(manifest.nx.tags).toContain(isActing ? 'scope:act' : 'scope:know');
  });

  test.each(subpathsOf(manifest))('exports %s as source, ESM and CJS', (subpath) => {
    const entry = subpath === '.' ? 'index' : subpath.slice(2);
    const expected = {
      '@codegenie/source': `./src/${entry}.ts`,
      import: { types: `./dist/${entry}.d.mts`, default: `./dist/${entry}.mjs` },
      require: { types: `./dist/${entry}.d.ts`, default: `./dist/${entry}.js` },
    };
    // As text, because the order of conditions matters.
    expect(JSON.stringify(manifest.exports[subpath])).toBe(JSON.stringify(expected));
  });

  test('maps its subpaths for compilers that do not read `exports`', () => {
    const mapped = { '*': { '*': ['./dist/*.d.ts', './*'] } };
    const allowed = subpathsOf(manifest).length > 1 ? [mapped] : [mapped, undefined];
    expect(allowed).toContainEqual(manifest.typesVersions);
  });

  test('depends on exactly what its source imports', () => {
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    expect(declared.sort()).toEqual(importsIn(join(folder, 'src')));
  });
});

describe.each(apps)('$name', ({ folder, manifest }) => {
  test('is tagged as an app and has its launchers', () => {
    expect(manifest.nx.tags).toContain('type:app');
    const launchers = Object.values<string>(manifest.bin);
    expect(launchers.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  });

  test('declares all that its source imports', () => {
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });
    expect(declared).toEqual(expect.arrayContaining(importsIn(join(folder, 'src'))));
  });
});

describe.each(Object.entries<string>(workspace.bin))('%s, installed from git', (command, file) => {
  const app = apps.find(({ name }) => file.startsWith(`apps/${name}/`));

  test("is an app's own launcher", () => {
    expect(file).toBe(join(`apps/${app?.name}`, app?.manifest.bin[command]));
  });

  test('has what the app does not bundle', () => {
    expect(workspace.dependencies).toMatchObject(app?.manifest.dependencies ?? {});
  });
});
