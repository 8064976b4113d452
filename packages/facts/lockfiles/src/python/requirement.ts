import { pinnedVersion } from '@codegenie/versions';
import type { Scope, Source } from '../model';
import { archiveSource, gitSource } from '../origin';
import { canonicalName } from './names';

/** What any of Python's files asks for. */
export type Requirement = {
  /** In PEP 503 form. Empty for a folder or a URL that is given without one. */
  readonly name: string;
  readonly range: string | null;
  readonly version: string | null;
  readonly extras: readonly string[];
  /** What its environment marker depends on. */
  readonly condition: 'python' | 'platform' | null;
  /** The folder that it comes from, as written. */
  readonly path: string | null;
  readonly line: number;
  /** The line of `range`, where that is a field of a table. */
  readonly rangeLine?: number;
  readonly source?: Source | undefined;
  readonly digests?: readonly string[] | undefined;
};

/** A requirement of a manifest, with the dependency group or the extra that lists it. */
export type Listed = Requirement & { readonly scope: Scope; readonly group: string | null };

export const ANY = { range: null, version: null, extras: [], condition: null, path: null } as const;

const NAMED = /^([a-z\d][\w.-]*)\s*(?:\[([^\]]*)\])?/i;
const SPECIFIER = /^(?:===|[=!~<>]=|[<>])\s*[\w.*+!-]+$/;
const ARCHIVE = /\.(whl|zip|tgz|tar|tar\.(gz|bz2|xz))$/i;
const PROJECT_ROOT = /^(?:file:\/*)?(?:\$\{PROJECT_ROOT\}|\{root:uri\})\/?/;

export function conditionOf(marker: string | undefined): Requirement['condition'] {
  if (!marker) return null;
  return /python_(full_)?version/.test(marker) ? 'python' : 'platform';
}

function extrasOf(list = ''): string[] {
  return list.split(',').flatMap((extra) => canonicalName(extra.trim()) || []);
}

/** What a URL or a path tells: a wheel's name and version, or the folder of a local project. */
export function locate(location: string): Pick<Requirement, 'name' | 'version' | 'path'> {
  const [address = ''] = location.split(/[#?]/, 1);
  const base = address.slice(address.lastIndexOf('/') + 1).replace(/%2B/gi, '+');
  if (ARCHIVE.test(base)) {
    const [, name = '', version = null] =
      /^([\w.]+)-(\d[^-]*)-.*\.whl$/.exec(base) ??
      /^([\w.-]+)-(\d[^-]*)$/.exec(base.replace(ARCHIVE, '')) ??
      [];
    return { name: canonicalName(name), version, path: null };
  }
  const path = address.replace(PROJECT_ROOT, './').replace(/^file:(\/\/)?/, '');
  return { name: '', version: null, path: /^[\w+.-]{2,}[:@]|^\$/.test(path) ? null : path };
}

/** pip writes a revision after the path, as in `git+https://host/repo@v1`. */
function sourceAt(location: string): Pick<Requirement, 'source'> {
  const [address = ''] = location.split(/[#?\s]/, 1);
  if (/^https?:\/\//.test(address)) return { source: archiveSource(address) };
  if (!address.startsWith('git+')) return {};
  const { url } = gitSource(address);
  const at = url.lastIndexOf('@');
  const hasRevision = at > url.indexOf('/', url.indexOf('//') + 2);
  return { source: hasRevision ? gitSource(url.slice(0, at), url.slice(at + 1)) : gitSource(url) };
}

/** A path or a URL without `name @`, which only pip and its kin accept. */
function parseLocation(text: string, line: number): Requirement {
  const bracket = text.endsWith(']') ? text.lastIndexOf('[') : -1;
  const located = locate(bracket < 0 ? text : text.slice(0, bracket));
  const egg = /[#&]egg=([\w.-]+)/.exec(text)?.[1];
  return {
    ...ANY,
    ...located,
    ...sourceAt(bracket < 0 ? text : text.slice(0, bracket)),
    ...(egg !== undefined && { name: canonicalName(egg) }),
    extras: bracket < 0 ? [] : extrasOf(text.slice(bracket + 1, -1)),
    line,
  };
}

function parseNamed(text: string, line: number): Requirement | undefined {
  const [head, written, extras] = NAMED.exec(text) ?? [];
  if (head === undefined || written === undefined || ARCHIVE.test(written)) return undefined;
  const named = { ...ANY, name: canonicalName(written), extras: extrasOf(extras), line };
  const rest = text.slice(head.length).trim();
  if (rest.startsWith('@')) {
    const { version, path } = locate(rest.slice(1).trim());
    return { ...named, version, path, ...sourceAt(rest.slice(1).trim()) };
  }
  const range = rest.replace(/^\((.*)\)$/, '$1').trim();
  const specifiers = range.split(',').flatMap((part) => part.trim() || []);
  if (!specifiers.every((specifier) => SPECIFIER.test(specifier))) return undefined;
  return {
    ...named,
    range: range || null,
    version: specifiers.map((one) => pinnedVersion('pypi', one)).find(Boolean) ?? null,
  };
}

/** A PEP 508 requirement, or a path or a URL, with or without `-e`. */
export function parseRequirement(written: string, line: number): Requirement | undefined {
  const [spec = '', marker] = written.split(';', 2);
  const text = spec.trim().replace(/^(-e|--editable)[\s=]*/, '');
  const isEditable = text !== spec.trim();
  const isLocation = /^\.|^[^\s/]*\/\S*$|^file:/.test(text) || ARCHIVE.test(text) || isEditable;
  const named = isEditable && !text.includes('@') ? undefined : parseNamed(text, line);
  const requirement = named ?? (isLocation ? parseLocation(text, line) : undefined);
  return requirement && { ...requirement, condition: conditionOf(marker) };
}
