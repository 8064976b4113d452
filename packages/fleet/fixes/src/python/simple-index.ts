// Reads the pages of a package index (PEP 503), and the metadata beside its wheels (PEP 658).
import { compareVersions } from '@codegenie/versions';
import { notListed } from '../declines';
import type { Registry, Requirement, Workbench } from '../recipe';
import { headersFor, isWebAddress } from '../user/logins';
import { canonical, RULES } from './rules';
import type { PythonSettings } from './settings';

export interface Distribution {
  readonly url: string;
  readonly version: string;
  readonly sha256: string | undefined;
  readonly isWheel: boolean;
  readonly isYanked: boolean;
  readonly hasMetadata: boolean;
  readonly requiresPython: string | undefined;
}

/** A requirement, with the environments or the extra for which it holds. */
export interface Marked extends Requirement {
  readonly marker: string | undefined;
}

export interface SimpleIndex {
  readonly registry: Registry;
  allRequirementsOf(name: string, version: string): Promise<Marked[]>;
  distributionsOf(name: string, version: string): Promise<Distribution[]>;
}

const FILE_NAME = /\/[^/]+?-(\d[^-/]*)(?:(-[^/]+\.whl)|\.tar\.gz|\.tar\.bz2|\.zip)$/;

function distributionsIn(page: string, base: string): Distribution[] {
  return Array.from(page.matchAll(/<a\s((?:"[^"]*"|'[^']*'|[^"'>])*)>/gi)).flatMap(
    ([, attributes = '']) => {
      const href = /\bhref=["']([^"']*)/i.exec(attributes)?.[1]?.replaceAll('&amp;', '&') ?? '';
      if (!URL.canParse(href, base)) return [];
      const { href: url, pathname, hash } = new URL(href, base);
      const [, version, wheel] =
        FILE_NAME.exec(pathname.replace(/%2B/gi, '+').replaceAll('%21', '!')) ?? [];
      if (version === undefined) return [];
      return {
        url: url.replace(/#.*/, ''),
        version,
        sha256: /^#sha256=([\da-f]{64})$/.exec(hash)?.[1],
        isWheel: wheel !== undefined,
        isYanked: /\bdata-yanked\b/.test(attributes),
        hasMetadata: /\bdata-(?:core|dist-info)-metadata\b(?!="false")/.test(attributes),
        requiresPython: /\bdata-requires-python=["']([^"']+)/i
          .exec(attributes)?.[1]
          ?.replace(/&(?:gt|#62|#x3e);/gi, '>')
          .replace(/&(?:lt|#60|#x3c);/gi, '<'),
      };
    },
  );
}

function requirementsIn(metadata: string): Marked[] {
  const [headers = ''] = metadata.replaceAll('\r', '').split('\n\n', 1);
  const lines = headers.matchAll(
    /^Requires-Dist: *([\w.-]+) *(?:\[.*?\])? *\(?([^;@()\n]*)\)? *(?:;(.*))?$/gim,
  );
  return Array.from(lines, ([, name = '', range = '', marker]) => ({
    name: canonical(name),
    range: range.trim() || '>=0',
    marker: marker?.trim(),
  }));
}

/** A package comes from the first of its indexes that has it, as it does for uv. */
export function openIndex(
  workbench: Workbench,
  { logins, addresses }: PythonSettings,
  indexesOf: (name: string) => readonly string[],
): SimpleIndex {
  async function get(url: string): Promise<string | undefined> {
    const headers = { accept: 'text/html, */*;q=0.1', ...headersFor(url, logins, addresses) };
    return (await workbench.fetch(url, { headers }))?.toString();
  }

  async function read(name: string): Promise<Distribution[] | undefined> {
    for (const index of indexesOf(name).filter(isWebAddress)) {
      const url = `${index.replace(/\/$/, '')}/${encodeURIComponent(name)}/`;
      const page = await get(url);
      if (page !== undefined) return distributionsIn(page, url);
    }
    return undefined;
  }

  const pages = new Map<string, ReturnType<typeof read>>();
  function pageOf(written: string): ReturnType<typeof read> {
    const name = canonical(written);
    const page = pages.get(name) ?? read(name);
    pages.set(name, page);
    return page;
  }

  const distributionsOf: SimpleIndex['distributionsOf'] = async (name, version) =>
    ((await pageOf(name)) ?? []).filter(
      (one) => compareVersions('pypi', one.version, version) === 0,
    );

  async function allRequirementsOf(name: string, version: string): Promise<Marked[]> {
    const found = (await distributionsOf(name, version)).find((one) => one.hasMetadata);
    return requirementsIn((found && (await get(`${found.url}.metadata`))) ?? '');
  }

  return {
    distributionsOf,
    allRequirementsOf,
    registry: {
      rules: RULES,
      isFlat: true,
      runtime: {
        name: 'Python',
        rangeFor: async (name, version) =>
          (await distributionsOf(name, version)).find((one) => one.requiresPython)?.requiresPython,
      },
      async versionsOf(name): Promise<string[]> {
        const all = await pageOf(name);
        if (all === undefined) throw notListed(name, indexesOf(canonical(name)));
        return [...new Set(all.filter(({ isYanked }) => !isYanked).map(({ version }) => version))];
      },
      // Those with a marker hold only in some environments, and are left to the tool.
      requirementsOf: async (name, version) =>
        (await allRequirementsOf(name, version))
          .filter(({ marker }) => marker === undefined)
          .map((one) => ({ name: one.name, range: one.range })),
    },
  };
}
