import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { projectsIn, ROOT, subpathsOf } from './workspace';

const LOADERS = {
  ESM: (name: string) => ['--input-type=module', `import * as loaded from '${name}';`],
  CJS: (name: string) => ['--input-type=commonjs', `const loaded = require('${name}');`],
};
type Format = keyof typeof LOADERS;

/** The value of `expression` in a fresh process that has loaded nothing but `name`. */
function evaluate(format: Format, name: string, expression: string, flags: string[] = []) {
  const [inputType, load] = LOADERS[format](name);
  const script = `${load} process.stdout.write(JSON.stringify(${expression}));`;
  const args = [...flags, inputType, '--eval', script];
  return JSON.parse(
    execFileSync(process.execPath, args, { cwd: ROOT, env: {}, encoding: 'utf8', stdio: 'pipe' }),
  );
}

const entries = projectsIn('packages').flatMap(({ folder, manifest }) =>
  subpathsOf(manifest).map((subpath) => ({
    name: posix.join(manifest.name, subpath),
    folder,
    target: manifest.exports[subpath],
  })),
);

describe.each(entries)('$name', ({ name, folder, target }) => {
  test('imports alone, with the same exports as ESM and as CJS', () => {
    const exported = evaluate('ESM', name, 'Object.keys(loaded).sort()');
    expect(exported).not.toHaveLength(0);
    expect(evaluate('CJS', name, 'Object.keys(loaded).sort()')).toEqual(exported);
  });

  test('ships types for both', () => {
    const types = [target.import.types, target.require.types];
    expect(types.filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  });
});

describe.each(['ESM', 'CJS'] as const)('as %s', (format) => {
  test.each([
    { when: 'with WebAssembly', flags: [], usesWasm: true },
    { when: 'under --jitless', flags: ['--jitless'], usesWasm: false },
  ])('hashing gives the published digests $when', ({ flags, usesWasm }) => {
    // The fallback gives the same digest, so it would hide a build that cannot load WebAssembly.
    const cache = "process.getBuiltinModule('module').createRequire(process.execPath).cache";
    const wasm = `Object.keys(${cache}).some((path) => path.endsWith('blake3_js.js'))`;
    const results = `[loaded.contentDigest(''), loaded.identityDigest('abc'), ${wasm}]`;
    expect(evaluate(format, '@codegenie/hashing', results, flags)).toEqual([
      'blake3:af1349b9f5f9a1a6a0404dea36dcc9499bcb25c9adc112b7cc9a93cae41f3262',
      'sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad',
      usesWasm,
    ]);
  });

  test('parsers loads the YAML library on demand', () => {
    const parsed = "loaded.parseYaml('? a\\n: &x [1]\\nb: *x').ok";
    expect(evaluate(format, '@codegenie/parsers', parsed)).toBe(true);
  });
});
