/** Where a git URL points, without its scheme, user or port. */
export interface Remote {
  readonly host: string;
  /** `owner/name` on GitHub; other hosts have more steps. */
  readonly path: string;
}

const WITH_SCHEME =
  /^(?:https?|ssh|git):\/\/(?:[^/\s]*@)?(\w[\w.-]*|\[[\da-f:]+\])(?::\d+)?\/(\S+)$/i;
const LIKE_SCP = /^(?:\w[\w.-]*@)?(\w[\w.-]+):(?![/:]{2}|:)(\S+)$/;
const SLUG = /^[a-z\d_][\w-]*\/[\w.-]+$/i;

function bare(path: string): string | undefined {
  const steps = path
    .replace(/^\/+|\/+$/g, '')
    .replace(/\.git$/, '')
    .split('/');
  return steps.some((step) => /^\.{0,2}$/.test(step)) ? undefined : steps.join('/');
}

/** Undefined for a path on this machine, and for anything that is not a URL. */
export function remoteOf(url: string): Remote | undefined {
  const [, host, written] = WITH_SCHEME.exec(url) ?? LIKE_SCP.exec(url) ?? [];
  const path = written === undefined ? undefined : bare(written);
  return host === undefined || path === undefined ? undefined : { host: host.toLowerCase(), path };
}

export function slugOf(text: string): string | undefined {
  const slug = text.startsWith('/') ? undefined : bare(text);
  return slug !== undefined && SLUG.test(slug) ? slug : undefined;
}

/**
 * The slug of a remote on `githubHost`. An SSH alias for a second key, such as `github.com-work`
 * or `github-work`, counts as that host.
 */
export function slugOn(githubHost: string, { host, path }: Remote): string | undefined {
  const [shortName] = githubHost.split('.');
  const isAlias =
    (host.startsWith(`${githubHost}-`) && !host.includes('.', githubHost.length)) ||
    (!host.includes('.') && host.split(/[-_]/)[0] === shortName);
  return host === githubHost || host === `ssh.${githubHost}` || isAlias ? slugOf(path) : undefined;
}
