import { posix } from 'node:path';
import { LLM_SDKS, specifierPattern } from '../lint/modules.mjs';

const LLM_SDK = specifierPattern(LLM_SDKS);

/** Where Node finds `name` from `folder`, as a key of the lockfile's `packages`. */
function locate(locked, folder, name) {
  for (let at = folder; ; at = posix.dirname(at)) {
    const key = posix.join(at, 'node_modules', name);
    if (Object.hasOwn(locked, key)) return locked[key].link ? locked[key].resolved : key;
    if (at === '.') return undefined;
  }
}

function dependenciesOf({ manifest, tags = [] }) {
  // An app bundles its devDependencies, so they run too.
  const required = {
    ...manifest.dependencies,
    ...(tags.includes('type:app') && manifest.devDependencies),
  };
  const all = { ...manifest.peerDependencies, ...manifest.optionalDependencies, ...required };
  return Object.keys(all).map((name) => ({ name, isRequired: Object.hasOwn(required, name) }));
}

/** What the runtime closure of the knowing projects must not hold, each with a path to it. */
export function closureBreaches(workspaces, lockfile) {
  const locked = lockfile.packages;
  const queue = workspaces
    .filter(({ tags }) => tags.includes('scope:know'))
    .map((workspace) => ({ ...workspace, chain: workspace.manifest.name }));
  const seen = new Set(queue.map(({ folder }) => folder));
  const breaches = [];

  for (const from of queue) {
    for (const { name, isRequired } of dependenciesOf(from)) {
      const chain = `${from.chain} > ${name}`;
      const workspace = workspaces.find(({ manifest }) => manifest.name === name);
      const folder = workspace?.folder ?? locate(locked, from.folder, name);
      const to = workspace ?? { folder, manifest: locked[folder] ?? {}, tags: [] };
      // A package installed under an alias keeps its real name in the lockfile.
      if (LLM_SDK.test(name) || LLM_SDK.test(to.manifest.name ?? name)) {
        breaches.push(`${chain} is an LLM SDK`);
      } else if (to.tags.includes('scope:act')) {
        breaches.push(`${chain} is an acting package`);
      } else if (folder === undefined) {
        if (isRequired) breaches.push(`${chain} is not in the lockfile, so it cannot be checked`);
      } else if (!seen.has(folder) && !to.tags.includes('scope:tools')) {
        seen.add(folder);
        queue.push({ ...to, chain });
      }
    }
  }
  return breaches;
}
