import satisfies from 'semver/functions/satisfies.js';
import validVersion from 'semver/functions/valid.js';
import validRange from 'semver/ranges/valid.js';

/** What the value of a dependency asks for. */
export type Specifier =
  | { readonly kind: 'package'; readonly name: string; readonly range: string }
  | { readonly kind: 'member'; readonly name: string }
  | { readonly kind: 'folder'; readonly path: string };

// Far longer than any real range. It keeps the cost of semver's patterns bounded.
const LONGEST_RANGE = 256;
const TOLERANT = { loose: true, includePrerelease: true };

/** Splits `name@rest`, where a scoped name begins with an `@` of its own. */
export function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

/** The folder that a specifier points at. A tarball is a package, wherever it is kept. */
export function folderIn(specifier: string): string | undefined {
  const protocol = /^(?:(?:file|link|portal):|(?=\.\.?(?:\/|$)|~?\/))/.exec(specifier);
  if (!protocol || /\.(?:tgz|tar|tar\.gz)$/.test(specifier)) return undefined;
  return specifier.slice(protocol[0].length).replaceAll('\\', '/');
}

export function isRange(text: string): boolean {
  return text.length <= LONGEST_RANGE && validRange(text, TOLERANT) !== null;
}

/** Undefined where it cannot be told, as with a tag or a URL. */
export function meets(version: string | null, range: string): boolean | undefined {
  if (version === null || !isRange(range) || validVersion(version, TOLERANT) === null)
    return undefined;
  return satisfies(version, range, TOLERANT);
}

export function exactVersion(range: string): string | null {
  return /^=?v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)(?:\+[\w.-]+)?$/.exec(range.trim())?.[1] ?? null;
}

/** The specifier inside Yarn's `patch:name@specifier#file`. */
function withoutPatch(text: string): string {
  if (!text.startsWith('patch:')) return text;
  const [source = ''] = text.slice('patch:'.length).split('#', 1);
  return splitName(source)[1].replace(/%([2-7][\dA-F])/gi, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
}

function parseWorkspace(key: string, rest: string): Specifier {
  if (rest.includes('@', 1)) return { kind: 'member', name: splitName(rest)[0] };
  return /^\.|\//.test(rest) ? { kind: 'folder', path: rest } : { kind: 'member', name: key };
}

function parseJsr(key: string, rest: string): Specifier {
  const [name, range] = rest.startsWith('@') ? splitName(rest) : [key, rest];
  return { kind: 'package', name: `@jsr/${name.replace('@', '').replace('/', '__')}`, range };
}

/** `key` is the name that the dependency is installed under. */
export function parseSpecifier(key: string, written: string): Specifier {
  const text = withoutPatch(written);
  const path = folderIn(text);
  if (path !== undefined) return { kind: 'folder', path };
  const rest = text.slice(text.indexOf(':') + 1);
  if (text.startsWith('workspace:')) return parseWorkspace(key, rest);
  if (text.startsWith('jsr:')) return parseJsr(key, rest);
  if (!text.startsWith('npm:')) return { kind: 'package', name: key, range: text };
  // Yarn also writes a plain range as `npm:^1.0.0`.
  const [name, range] = isRange(rest) || rest === 'latest' ? [key, rest] : splitName(rest);
  return { kind: 'package', name, range };
}
