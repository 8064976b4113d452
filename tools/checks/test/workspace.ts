import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const ROOT = join(__dirname, '../../..');

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** The projects in a top-level folder, so that a new one is checked without being listed. */
export function projectsIn(group: string) {
  return readdirSync(join(ROOT, group), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ name, folder: join(ROOT, group, name) }))
    .filter(({ folder }) => ['package.json', 'src'].some((file) => existsSync(join(folder, file))))
    .map((project) => ({ ...project, manifest: readJson(project.folder, 'package.json') }));
}

export const subpathsOf = (manifest: { exports: object }) =>
  Object.keys(manifest.exports).filter((subpath) => subpath !== './package.json');
