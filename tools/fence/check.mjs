// The fence: what knows a repository can reach neither a model nor the network.
// Usage: node tools/fence/check.mjs [workspace]
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundleBreaches } from './bundle.mjs';
import { closureBreaches } from './closure.mjs';
import { readJson, workspacesIn } from './workspaces.mjs';

const root = process.argv[2] ?? fileURLToPath(new URL('../..', import.meta.url));
const workspaces = workspacesIn(root);
const knowing = workspaces.filter(({ tags }) => tags.includes('scope:know'));
const apps = knowing.filter(({ tags }) => tags.includes('type:app'));

const breaches = [
  ...(apps.length === 0 ? ['no app is tagged scope:know, so no bundle was checked'] : []),
  ...closureBreaches(workspaces, readJson(root, 'package-lock.json')),
  ...apps.flatMap(({ folder }) =>
    bundleBreaches(join(root, folder)).map((breach) => `${folder}: ${breach}`),
  ),
];

for (const breach of breaches) console.error(`fence: ${breach}`);
if (breaches.length > 0) process.exitCode = 1;
else console.log(`The fence holds around ${knowing.length} projects and their bundle.`);
