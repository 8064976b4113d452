// Which files there are to download, and where each is.
import { ACTIONS, FEEDS } from '@codegenie/advisories';
import { CodegenieError, nearest } from '@codegenie/errors';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';

const OSV = 'https://storage.googleapis.com/osv-vulnerabilities/';
const CISA = 'https://www.cisa.gov/sites/default/files/feeds/';
const EPSS = 'https://epss.empiricalsecurity.com/';

export interface Feed {
  /** An ecosystem's name in OSV, or `KEV` or `EPSS`. */
  readonly name: string;
  readonly kind: 'osv' | 'kev' | 'epss';
  /** Its path in a mirror, and among the downloads. */
  readonly path: string;
  /** It may have credentials, so only `shown(url)` is printed or stored. */
  readonly url: URL;
}

export function shown({ origin, pathname }: URL): string {
  return origin + pathname;
}

/** Keeps the credentials and the query of `base`. */
export function beside(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = url.pathname.replace(/[^/]*$/, '') + path;
  return url;
}

const NAMES = new Map<string, string | undefined>([
  ...ECOSYSTEMS.flatMap(({ id, aliases, osv }) =>
    [id, ...aliases].map((name) => [name, osv] as const),
  ),
  [ACTIONS, 'GitHub Actions'],
  ...FEEDS.map((name) => [name.toLowerCase(), name] as const),
]);

function osvNameOf(written: string): string {
  const key = written.trim().toLowerCase();
  const name = NAMES.get(key);
  if (name !== undefined) return name;
  const near = NAMES.has(key) ? undefined : NAMES.get(nearest(key, [...NAMES.keys()]) ?? '');
  throw new CodegenieError(
    'BAD_USAGE',
    NAMES.has(key) ? `OSV has no feed for ${key}` : `there is no ecosystem "${written}"`,
    near === undefined ? `use ${FEEDS.join(', ')}` : `did you mean "${near}"?`,
  );
}

function mirrorAt(written: string): URL {
  const url = URL.canParse(written) ? new URL(written) : undefined;
  // What was written is not repeated, as it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol))
    throw new CodegenieError(
      'BAD_USAGE',
      'the mirror is not an http or https URL',
      'write it as https://mirror.example.com/osv; for a folder, run "codegenie advisories import"',
    );
  url.pathname = url.pathname.replace(/\/?$/, '/');
  return url;
}

/** No `ecosystems` means all. The two lists are about every ecosystem, so they always come too. */
export function feedsFor(ecosystems: readonly string[], mirror: string | undefined): Feed[] {
  const base = mirror === undefined ? undefined : mirrorAt(mirror);
  const wanted = ecosystems.length > 0 ? ecosystems.map(osvNameOf) : FEEDS;
  function feed(name: string, kind: Feed['kind'], publisher: string, path: string): Feed {
    return { name, kind, path, url: beside(base ?? new URL(publisher), path) };
  }
  return [
    ...[...new Set(wanted)].map((name) => feed(name, 'osv', OSV, `${name}/all.zip`)),
    feed('KEV', 'kev', CISA, 'known_exploited_vulnerabilities.json'),
    feed('EPSS', 'epss', EPSS, 'epss_scores-current.csv.gz'),
  ];
}
