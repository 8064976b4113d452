import { execFileSync } from 'node:child_process';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { noticesFor } from './notices.mjs';
import { publishedIn } from './published.mjs';

const DECLARATIONS = join(import.meta.dirname, '../build/declarations.mjs');

/** Builds `projects` and gives each the licences that its tarball must carry. npm packs no link. */
export function stage(root, projects = publishedIn(root)) {
  const names = projects.map(({ manifest }) => manifest.name).join(',');
  const build = ['run-many', '--targets=build', `--projects=${names}`, '--output-style=static'];
  execFileSync('npm', ['exec', '--', 'nx', ...build], { cwd: root, stdio: ['ignore', 2, 2] });
  if (projects.some(({ manifest }) => manifest.types))
    execFileSync(process.execPath, [DECLARATIONS], { cwd: root, stdio: ['ignore', 2, 2] });
  for (const { folder, manifest } of projects) {
    copyFileSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
    if (manifest.bin) writeFileSync(join(folder, 'dist/THIRD-PARTY-NOTICES'), noticesFor(folder));
  }
  return projects;
}
