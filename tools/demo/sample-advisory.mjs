// An invented flaw in an invented package, with an npm registry on loopback and three repositories that use it.
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';

export const ADVISORY = 'DEMO-2026-0001';

const BEFORE = {
  'slugger@1.0.0': {},
  'permalink@2.0.0': { dependencies: { slugger: '^1.0.0' } },
  'sitemap@3.0.0': { dependencies: { slugger: '1.0.0' } },
};

const DEPENDENCIES = {
  shop: { slugger: '1.0.0' },
  blog: { permalink: '^2.0.0' },
  wiki: { sitemap: '^3.0.0' },
};

const RECORD = {
  id: ADVISORY,
  modified: new Date().toISOString(),
  summary: 'Catastrophic backtracking in slugger',
  database_specific: { severity: 'HIGH' },
  affected: [
    {
      package: { ecosystem: 'npm', name: 'slugger' },
      ranges: [{ type: 'ECOSYSTEM', events: [{ introduced: '0' }, { fixed: '1.0.1' }] }],
    },
  ],
};

/** The tests' registry is TypeScript, which Node 20 cannot load. */
export async function serveSampleRegistry(home) {
  const outfile = join(home, 'registry.mjs');
  const entry = join(import.meta.dirname, '../testing/src/npm-registry.ts');
  await build({ entryPoints: [entry], outfile, bundle: true, platform: 'node', format: 'esm' });
  const { serveRegistry } = await import(pathToFileURL(outfile).href);
  const registry = await serveRegistry();
  writeFileSync(join(home, '.npmrc'), `registry=${registry.url}\nupdate-notifier=false\n`);
  return registry;
}

async function addRepository(github, name, dependencies, env) {
  const cwd = join(env.HOME, 'drafts', name);
  const manifest = { name, scripts: { test: 'node index.js' }, dependencies };
  const files = {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'index.js': `console.log(require('${Object.keys(dependencies)[0]}'));\n`,
  };
  mkdirSync(cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), files['package.json']);
  await promisify(execFile)('npm', ['install', '--package-lock-only', '--no-audit'], { cwd, env });
  const lock = readFileSync(join(cwd, 'package-lock.json'), 'utf8');
  github.addRepository(`acme/${name}`, { files: { ...files, 'package-lock.json': lock } });
}

/** The repositories are locked first, and only then is the flaw mended and made known. */
export async function addSampleAdvisory(github, registry, env) {
  registry.publish(BEFORE);
  for (const [name, dependencies] of Object.entries(DEPENDENCIES))
    await addRepository(github, name, dependencies, env);
  registry.publish({ 'slugger@1.0.1': {}, 'slugger@1.1.0': {} });
  mkdirSync(join(env.HOME, 'osv'));
  writeFileSync(join(env.HOME, 'osv', `${ADVISORY}.json`), JSON.stringify(RECORD));
}
