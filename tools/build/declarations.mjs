// Gives every built package its types. One `tsc --build` emits them all, to where
// `npm run typecheck` keeps them too. Checking them is left to that.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';
import { packageFoldersIn } from './package-folders.mjs';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');

function entriesOf(folder) {
  const { exports = {} } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const sources = Object.values(exports).flatMap((target) => target['@codegenie/source'] ?? []);
  return sources.map((source) => source.replace(/^\.\/src\/|\.ts$/g, ''));
}

function addTypes(folder) {
  const types = join(folder, 'dist/types');
  rmSync(types, { recursive: true, force: true });
  // By source, since tsc leaves the declarations of a deleted file behind.
  for (const source of readdirSync(join(folder, 'src'), { recursive: true })) {
    if (!/(?<!\.d)\.ts$/.test(source)) continue;
    const name = source.replace(/ts$/, 'd.ts');
    cpSync(join(folder, '.typecheck', name), join(types, name));
  }
  for (const entry of entriesOf(folder)) {
    const target = posix.relative(posix.dirname(entry), `types/${entry}.js`);
    const text = `export * from '${target.startsWith('.') ? '' : './'}${target}';\n`;
    for (const extension of ['d.ts', 'd.mts']) {
      writeFileSync(join(folder, `dist/${entry}.${extension}`), text);
    }
  }
}

const built = packageFoldersIn('.').filter(
  (folder) => existsSync(join(folder, 'dist')) && entriesOf(folder).length > 0,
);
if (built.length > 0)
  execFileSync(process.execPath, [TSC, '--build', '--noCheck', ...built], {
    stdio: ['ignore', 2, 2],
  });
built.forEach(addTypes);
