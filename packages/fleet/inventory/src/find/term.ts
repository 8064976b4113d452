// One condition as it is written: `[ecosystem:]name[@versions]`.
import type { Described } from '@codegenie/advisories';
import { CodegenieError } from '@codegenie/errors';
import { ecosystemOf } from '@codegenie/lockfiles/ecosystems';
import { compileCondition, type Condition, type Scheme, type Verdict } from '@codegenie/versions';
import { ECOSYSTEMS, schemeOf, type Kind, type Row } from '../rows';
import { splitImage } from '../rows/images';
import type { Ecosystem } from '../rows/row';
import { knownName } from './known-names';

export interface Term {
  readonly kind: Kind;
  /** It may have `*`. */
  readonly name: string;
  readonly ecosystem?: Ecosystem;
  /** As written. Absent if any version will do. */
  readonly versions?: string;
  /** Those that the flaw of a `vuln` condition is in, once it has been looked up. */
  readonly packages?: Described['packages'];
  versionVerdict(row: Row): Verdict;
}

type Parts = Pick<Term, 'name' | 'ecosystem' | 'versions'>;

const COMMIT = /^(?:[\da-f]{32,}|(?=\d*[a-f])[\da-f]{7,})$/i;

const PREFIXES = new Map<string, Ecosystem>(
  ECOSYSTEMS.flatMap((id) => [id, ...ecosystemOf(id).aliases].map((name) => [name, id] as const)),
);
const ALIASES = new Map(
  Object.entries({ nodejs: 'node', 'node.js': 'node', golang: 'go', jdk: 'java' }),
);

class BadTerm extends CodegenieError {
  constructor(kind: Kind, text: string, problem: string, hint: string) {
    super('BAD_USAGE', `the ${kind} condition "${text}" ${problem}`, hint);
  }
}

/** The `@` that opens an npm scope is part of the name. */
function splitAtVersions(text: string): Parts {
  const at = text.search(/(?<=.)@/);
  return at < 0 ? { name: text } : { name: text.slice(0, at), versions: text.slice(at + 1) };
}

function purlParts(text: string): Parts {
  const [, type = '', rest = ''] = /^pkg:\/*([^/]*)\/([^?#]*)/.exec(text) ?? [];
  const ecosystem = PREFIXES.get(type.toLowerCase());
  if (!ecosystem)
    throw new BadTerm('package', text, 'has no known type', `use ${ECOSYSTEMS.join(', ')}`);
  const { name, versions } = splitAtVersions(
    rest.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
  );
  const { separator = '/' } = ecosystemOf(ecosystem);
  return { ecosystem, versions, name: name.replace('/', separator) };
}

function partsOf(kind: Kind, text: string): Parts {
  if (kind === 'owner') return { name: text };
  if (kind === 'image') {
    const { name, tag, digest } = splitImage(text.replace(/@$/, ':'));
    return { name, versions: digest ?? tag };
  }
  if (kind !== 'package') {
    const { name, versions } = splitAtVersions(text);
    return { name: (kind !== 'action' && ALIASES.get(name.toLowerCase())) || name, versions };
  }
  if (text.startsWith('pkg:')) return purlParts(text);
  const [, prefix = '', rest = ''] = /^(\w+):(.*)/.exec(text) ?? [];
  const ecosystem = PREFIXES.get(prefix.toLowerCase());
  return { ecosystem, ...splitAtVersions(ecosystem ? rest : text) };
}

function schemesFor(kind: Kind, { name, ecosystem }: Parts): readonly Scheme[] {
  const candidates = kind === 'package' && !ecosystem ? ECOSYSTEMS : [ecosystem];
  return candidates.map((one) => schemeOf({ kind, name, ecosystem: one }));
}

/** What a row has that can be compared with `versions`: its digest, its commit or its version. */
function comparedWith(versions: string, { version, digest, claimed }: Row): string | null {
  if (/^sha\d+:/.test(versions)) return digest ?? version;
  return COMMIT.test(versions) ? version : (claimed ?? version);
}

function pathTerm(text: string): Term {
  const name = text.replace(/^\.?\/|\/$/g, '');
  if (name.split('/').some((part) => ['', '.', '..'].includes(part)) || /\\|\*\*/.test(name))
    throw new BadTerm(
      'path',
      text,
      'is not a path in a repository',
      "write it from the top, as in .github/dependabot.yml or '*.tf'; one * also crosses folders",
    );
  return { kind: 'path', name, versionVerdict: () => 'yes' };
}

function vulnTerm(id: string): Term {
  if (!/^[a-z][\w.]*-[\w.:-]+$/i.test(id))
    throw new BadTerm(
      'vuln',
      id,
      'is not the id of an advisory',
      'give one such as CVE-2021-23337',
    );
  function versionVerdict({ vuln }: Row): Verdict {
    if (!vuln?.ids.some((one) => one.toUpperCase() === id.toUpperCase())) return 'no';
    return vuln.isCertain ? 'yes' : 'possible';
  }
  return { kind: 'vuln', name: id, versionVerdict };
}

function versionTest(versions: string): Term['versionVerdict'] {
  const compiled = new Map<Scheme, Condition | undefined>();
  // A fleet has the same few versions over and over.
  const known = new Map<string, Verdict>();
  return (row) => {
    const scheme = schemeOf(row);
    const version = comparedWith(versions, row);
    const key = JSON.stringify([scheme, version, row.range]);
    if (!compiled.has(scheme)) compiled.set(scheme, compileCondition(scheme, versions));
    const verdict =
      known.get(key) ?? compiled.get(scheme)?.({ version, range: row.range }) ?? 'possible';
    known.set(key, verdict);
    return verdict;
  };
}

/** Throws where a slip would otherwise read as "nothing matches". */
export function parseTerm(kind: Kind, text: string): Term {
  if (kind === 'path') return pathTerm(text.trim());
  if (kind === 'vuln') return vulnTerm(text.trim());
  const parts = partsOf(kind, text.trim());
  const name = parts.name.trim();
  const { ecosystem, versions } = parts;
  const hasGradleVersion = kind === 'package' && /:(?:.*:|\d+(?:\.|$))/.test(name);
  if (
    name === '' ||
    /[<>=^~,]/.test(name) ||
    hasGradleVersion ||
    (kind === 'runtime' && /[\s:]/.test(name))
  )
    throw new BadTerm(
      kind,
      text,
      'does not start with one name',
      'write name or name@versions, as in lodash@<4.17.21',
    );
  const isListed = kind === 'framework' || kind === 'language';
  if (versions === undefined)
    return {
      kind,
      name: isListed ? knownName(kind, name) : name,
      ecosystem,
      versionVerdict: () => 'yes',
    };
  if (isListed)
    throw new BadTerm(
      kind,
      text,
      'cannot have a version',
      'ask for the version of a package or a runtime',
    );
  if (!schemesFor(kind, parts).some((scheme) => compileCondition(scheme, versions)))
    throw new BadTerm(
      kind,
      text,
      'describes no version',
      'write versions as 1.2.3, 1.x, <2, ">=1.2 <2" or "1 || 3"',
    );
  return { kind, name, ecosystem, versions, versionVerdict: versionTest(versions) };
}
