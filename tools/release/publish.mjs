// What the release workflow runs for a tag: publishes each version that the registry lacks.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { publishedIn } from './published.mjs';
import { stage } from './stage.mjs';

const root = process.cwd();
const { GITHUB_REF_NAME: tag, GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: slug } = process.env;

function refuse(problem) {
  console.error(`error NOT_A_RELEASE: ${problem}\nhint: see "Release" in CONTRIBUTING.md`);
  process.exit(1);
}

if (!tag || !server || !slug) refuse('only the release workflow publishes');
// An older npm does not know trusted publishing, and the registry's answer is then a bare 404.
const npm = execFileSync('npm', ['--version'], { encoding: 'utf8' }).trim();
if (
  process.env.ACTIONS_ID_TOKEN_REQUEST_URL &&
  npm.localeCompare('11.5.1', 'en', { numeric: true }) < 0
)
  refuse(`trusted publishing needs npm 11.5.1 or later, and this is ${npm}`);
for (const { manifest } of publishedIn(root))
  if (`v${manifest.version}` !== tag)
    refuse(`the tag is ${tag}, but ${manifest.name} is at ${manifest.version}`);
for (const file of readdirSync('.changeset'))
  if (file.endsWith('.md') && file !== 'README.md')
    refuse(`.changeset/${file} is in no version yet`);

// The registry accepts a trusted publisher, and its provenance, only from the repository that the manifest names.
for (const { folder, manifest } of stage(root)) {
  const url = `git+${server}/${slug}.git`;
  const repository = { type: 'git', url, directory: relative(root, folder) };
  const text = JSON.stringify({ ...manifest, repository }, null, 2);
  writeFileSync(join(folder, 'package.json'), `${text}\n`);
}
execFileSync('npm', ['exec', '--', 'changeset', 'publish', '--no-git-tag'], { stdio: 'inherit' });
