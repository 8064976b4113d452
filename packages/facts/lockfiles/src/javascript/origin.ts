import type { Source } from '../model';
import { archiveSource, digestsOf, gitSource, registrySource } from '../origin';

const PUBLIC_HOSTS = ['registry.npmjs.org', 'registry.yarnpkg.com'];
const GIT = /^(?:git[+:@]|ssh:)|\.git(?:#|$)|#commit=/;
const SHORTHANDS = new Map([
  ['github', 'github.com'],
  ['gitlab', 'gitlab.com'],
  ['bitbucket', 'bitbucket.org'],
]);

function hostedSource(resolved: string): Source | undefined {
  const [, service = '', path] = /^(\w+):([^/].*)$/.exec(resolved) ?? [];
  const host = SHORTHANDS.get(service);
  if (host) return gitSource(`https://${host}/${path ?? ''}`);
  const tarball = /^https:\/\/codeload\.github\.com\/([^/]+\/[^/]+)\/tar\.gz\/(\w+)/.exec(resolved);
  return tarball ? gitSource(`https://github.com/${tarball[1] ?? ''}`, tarball[2]) : undefined;
}

/** A registry's tarball of another package or version is an archive: the name no longer says what it is. */
export function sourceOf(
  name: string,
  version: string | null | undefined,
  resolved: string | undefined,
): Source | undefined {
  if (!resolved) return undefined;
  const file = `${name.slice(name.indexOf('/') + 1)}-${version ?? ''}.tgz`;
  if (resolved === `https://registry.npmjs.org/${name}/-/${file}`) return undefined;
  if (!/^[a-z][a-z+]*:|^git@/.test(resolved) || resolved.startsWith('npm:')) return undefined;
  const hosted = hostedSource(resolved);
  if (hosted) return hosted;
  if (GIT.test(resolved)) return gitSource(resolved);
  const url = (resolved.split(/[?#]/, 1)[0] ?? '').replace(/%2f/gi, '/');
  const start = url.lastIndexOf(`/${name}/-/`);
  // Under a scope, the same path is another package's.
  const isOwn = start > 0 && url.endsWith(`/${file}`) && !/\/@[^/]*$/.test(url.slice(0, start));
  return isOwn ? registrySource(url.slice(0, start), PUBLIC_HOSTS) : archiveSource(resolved);
}

/** Subresource Integrity: one digest, or several with spaces between. */
export function integrityOf(integrity: string | undefined): string[] | undefined {
  return integrity === undefined ? undefined : digestsOf(integrity.split(' '));
}
