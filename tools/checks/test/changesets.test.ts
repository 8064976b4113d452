import { makeRepository } from '@codegenie/testing';
import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { inc } from 'semver';
import { projectsIn, readJson, ROOT } from './workspace';

test('a change in a bundled package gives every app a new version', () => {
  const apps = projectsIn('apps');
  const manifests = [...projectsIn('packages'), ...apps, ...projectsIn('tools')].map(({ folder }) =>
    relative(ROOT, join(folder, 'package.json')),
  );
  const copied = ['package.json', '.changeset/config.json', ...manifests];
  const copy = makeRepository({
    ...Object.fromEntries(copied.map((file) => [file, readFileSync(join(ROOT, file))])),
    '.changeset/fix.md': "---\n'@codegenie/lockfiles': patch\n---\n\nRead one more lockfile.\n",
  });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));

  const changeset = require.resolve('@changesets/cli/bin.js');
  execFileSync(process.execPath, [changeset, 'version'], { cwd: copy, stdio: 'pipe' });

  const next = inc(readJson(ROOT, 'packages/facts/lockfiles/package.json').version, 'patch');
  expect(apps.map(({ name }) => readJson(copy, 'apps', name, 'package.json').version)).toEqual(
    apps.map(() => next),
  );
  expect(readJson(copy, 'apps/cli/package.json').devDependencies['@codegenie/gather']).toBe(next);
  expect(readJson(copy, 'tools/testing/package.json')).toEqual(
    readJson(ROOT, 'tools/testing/package.json'),
  );
});
