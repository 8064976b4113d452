// Writes each package's API.md, or with --check fails if one is out of date.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { declarationProgram } from './api/declarations.mjs';
import { surfaceOf } from './api/surface.mjs';
import { publishedIn } from './published.mjs';

const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
const root = process.cwd();

const entriesOf = ({ folder, manifest }) =>
  Object.entries(manifest.exports ?? {})
    .filter(([, target]) => target['@codegenie/source'])
    .map(([subpath, target]) => ({
      name: posix.join(manifest.name, subpath),
      file: join(folder, target['@codegenie/source']),
    }));

const packages = publishedIn(root).filter((project) => entriesOf(project).length > 0);
const program = declarationProgram(
  root,
  packages.flatMap(entriesOf).map(({ file }) => file),
);

function snapshotOf(project) {
  const sections = entriesOf(project).map(
    ({ name, file }) =>
      `## ${name}\n\n\`\`\`ts\n${surfaceOf(program, file, project.folder)}\n\`\`\`\n`,
  );
  return ['# Public API\n\nWritten by `npm run api`.\n', ...sections].join('\n');
}

const stale = packages
  .map((project) => ({
    path: relative(root, join(project.folder, 'API.md')),
    text: snapshotOf(project),
  }))
  .filter(({ path, text }) => !existsSync(path) || readFileSync(path, 'utf8') !== text);

for (const { path, text } of stale) {
  if (values.check) {
    console.error(`error API_CHANGED: ${path} is ${existsSync(path) ? 'out of date' : 'missing'}`);
    if (existsSync(path))
      console.error(
        spawnSync('git', ['diff', '--no-index', '--', path, '-'], { input: text, encoding: 'utf8' })
          .stdout,
      );
  } else {
    writeFileSync(path, text);
    console.log(`wrote ${path}`);
  }
}
if (values.check && stale.length > 0) {
  console.error('hint: if the change is meant, run "npm run api" and add a changeset');
  process.exitCode = 1;
}
