// Turns what locks write of a package's source and digests into one form. No credential gets through.
import type { Source } from './model';

const HEX_LENGTHS: ReadonlyMap<string, number> = new Map([
  ['md5', 32],
  ['sha1', 40],
  ['sha256', 64],
  ['sha384', 96],
  ['sha512', 128],
]);

/** A user, a password, a query and a fragment can each hold a token. Only ssh's usual `git@` stays. */
function withoutCredentials(url: string): string {
  const start = url.indexOf('://');
  if (start < 0) return url.replace(/^(?!git@)[^/@]+@(?=[^/]+:)/, '').replace(/[?#].*/s, '');
  const rest = url.slice(start + 3).replace(/^(?:[^/]*|[^/:@]*:(?!\d*\/)[^@]*)@/, (user) => {
    return user === 'git@' ? user : '';
  });
  return url.slice(0, start + 3) + rest.replace(/[?#].*/s, '');
}

/** Takes `git+https://host/repo#commit` too. A `revision` that is given beats the one in the URL. */
export function gitSource(written: string, revision?: string): Source {
  const url = withoutCredentials(written.replace(/^git\+/, ''));
  const locked = revision || /#(?:commit=)?([\w./-]+)(?:&|$)/.exec(written)?.[1];
  return locked ? { kind: 'git', url, revision: locked } : { kind: 'git', url };
}

export function archiveSource(written: string): Source {
  return { kind: 'archive', url: withoutCredentials(written) };
}

/** Undefined for one of `publicHosts`, which are the ecosystem's own registry. */
export function registrySource(
  written: string | undefined,
  publicHosts: readonly string[],
): Source | undefined {
  if (!written) return undefined;
  const url = withoutCredentials(written).replace(/\/$/, '');
  const host = url.split('/', 3)[2]?.toLowerCase() ?? '';
  return publicHosts.includes(host) ? undefined : { kind: 'registry', url };
}

function digestOf(written: string, assumed: string | undefined): string | undefined {
  // Nearly every digest is in one of these two forms, and a large lock has tens of thousands.
  if (written.length === 71 && /^sha256:[\da-f]+$/.test(written)) return written;
  if (written.length === 95 && written.startsWith('sha512-') && written.endsWith('==')) {
    const hex = Buffer.from(written.slice(7), 'base64').toString('hex');
    return hex.length === 128 ? `sha512:${hex}` : undefined;
  }
  const prefix = /^(md5|sha-?(?:1|256|384|512))[-:=]/i.exec(written);
  const algorithm = prefix?.[1]?.toLowerCase().replace('-', '') ?? assumed ?? '';
  const value = written.slice(prefix?.[0].length ?? 0);
  const length = HEX_LENGTHS.get(algorithm);
  const hex =
    value.length === length && /^[\da-f]+$/i.test(value)
      ? value.toLowerCase()
      : Buffer.from(value, 'base64').toString('hex');
  return hex.length === length ? `${algorithm}:${hex}` : undefined;
}

/**
 * Takes hex or base64 after `sha256:`, `sha256=` or `sha256-`, or bare if the format has only one
 * `algorithm`. What is no such digest is left out, and undefined stands for none.
 */
export function digestsOf(
  written: readonly (string | undefined)[],
  algorithm?: string,
): string[] | undefined {
  const digests: string[] = [];
  for (const one of written) {
    const digest = one && digestOf(one, algorithm);
    if (digest) digests.push(digest);
  }
  if (digests.length > 1) return [...new Set(digests)].sort();
  return digests.length === 0 ? undefined : digests;
}
