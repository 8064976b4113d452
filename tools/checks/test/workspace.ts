import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

export const ROOT = join(__dirname, '../../..');

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

const foldersIn = (parent: string) =>
  readdirSync(parent, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(parent, name));

/** The projects in a top-level folder, so that a new one is checked without being listed. */
export function projectsIn(group: string) {
  const folders = foldersIn(join(ROOT, group));
  return (group === 'packages' ? folders.flatMap(foldersIn) : folders)
    .map((folder) => ({ name: basename(folder), folder }))
    .filter(({ folder }) => ['package.json', 'src'].some((file) => existsSync(join(folder, file))))
    .map((project) => ({ ...project, manifest: readJson(project.folder, 'package.json') }));
}

export const subpathsOf = (manifest: { exports: object }) =>
  Object.keys(manifest.exports).filter((subpath) => subpath !== './package.json');
