import { isRange } from '@codegenie/versions';

/** What the value of a dependency asks for. */
export type Specifier =
  | { readonly kind: 'package'; readonly name: string; readonly range: string }
  | { readonly kind: 'member'; readonly name: string }
  | { readonly kind: 'folder'; readonly path: string };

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
  const [name, range] = isRange('npm', rest) || rest === 'latest' ? [key, rest] : splitName(rest);
  return { kind: 'package', name, range };
}
