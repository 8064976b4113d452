// The packages that come in without a manifest, so that "no known vulnerability" does not pass them over.
import type { Described } from '@codegenie/advisories';
import { factsOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { isStandard, languageOf } from '@codegenie/code/link';
import { ECOSYSTEMS } from '@codegenie/lockfiles/ecosystems';
import { ecosystemsOfFile, groupedBy } from '@codegenie/probes/facts';
import { readText } from '../symbols/source-text';
import { gapsElsewhere } from '../why/elsewhere';
import type { Judged } from './judge';
import { GO_ITSELF, type Subject } from './subject';

type Known = Knowledge & { readonly root: string };
type Place = Pick<Subject, 'file' | 'line'>;

const PAGE =
  /\.(?:html?|erb|twig|blade\.php|phtml|cshtml|razor|jsp|ejs|hbs|njk|j2|jinja2?|tmpl|gohtml)$/;
const DOCUMENTATION = /(?:^|\/)(?:api|java)?docs?\//;
const VERSION = String.raw`(\d+\.\d+\.\d+)`;
const LINKED = new RegExp(
  String.raw`(?:jsdelivr\.net/npm/|unpkg\.com/|esm\.(?:sh|run)/|skypack\.dev/|\bnpm:|/ajax/libs/|code\.jquery\.com/|bootstrapcdn\.com/)((?:@[\w.-]{1,80}/)?[\w.-]{1,80}?)(?:\.js)?[@/-]${VERSION}`,
  'g',
);
const COPIED = new RegExp(String.raw`(?:^|/)([a-z][\w.-]{0,80}?)-${VERSION}(?:/|(?:\.\w+)*\.js$)`);
const WEBJAR = /^org\.webjars(?:\.npm)?:(.+)$/;

function subjectOf(name: string, version: string, { file, line }: Place): Subject {
  const role = 'main';
  return { ecosystem: 'npm', name, version, role, scope: 'unknown', direct: true, file, line };
}

function linkedIn(text: string, place: Place): Subject[] {
  return Array.from(text.matchAll(LINKED), ([, name = '', version = '']) =>
    subjectOf(name, version, place),
  );
}

function linkedByPage(root: string, file: string): Subject[] {
  const text = readText(root, file);
  if (text.search(LINKED) < 0) return [];
  return text.split('\n').flatMap((line, at) => linkedIn(line, { file, line: at + 1 }));
}

/** The npm packages whose name and version are in a CDN's address, a file's name or a WebJar's. */
function browserSubjects(known: Known): Subject[] {
  const roleOf = (file: string): string => known.roleOf?.(file) ?? 'main';
  const shipped = known.files.filter((file) => !DOCUMENTATION.test(file));
  const pages = shipped.filter((file) => PAGE.test(file) && roleOf(file) === 'main');
  const copied = shipped.flatMap((file) => {
    const [, name, version = ''] = (file.endsWith('.js') && COPIED.exec(file)) || [];
    const isInUse = name !== undefined && ['main', 'vendored'].includes(roleOf(file));
    return isInUse ? subjectOf(name, version, { file, line: 1 }) : [];
  });
  const packed = factsOf(known, 'dependencies').packages.flatMap((row) => {
    const name = row.role === 'main' ? WEBJAR.exec(row.name)?.[1] : undefined;
    return name && row.version ? subjectOf(name, row.version.replace(/-\d+$/, ''), row) : [];
  });
  const imported = factsOf(known, 'code_map').imports.flatMap((row) =>
    row.specifier?.includes(':') && roleOf(row.file) === 'main' ? linkedIn(row.specifier, row) : [],
  );
  return [
    ...pages.flatMap((file) => linkedByPage(known.root, file)),
    ...copied,
    ...packed,
    ...imported,
  ];
}

/** For those of `browserSubjects` that an advisory matches. Only a name says what they are, so none is a finding. */
function browserGaps(affected: readonly Subject[]): Gap[] {
  const alike = groupedBy(affected, ({ file, name }) => `${file}\0${name}`);
  return Array.from(alike.values(), ([{ name, file, line }]) => ({
    kind: 'unread_format',
    message: 'whether a library ships that is linked or copied, at a version with known flaws',
    remedy: 'upgrade it there, or list it in a manifest to have it checked',
    hides: ['packages'],
    ecosystems: ['npm'],
    packages: [name],
    role: 'main',
    file,
    line,
  }));
}

/** The places that name a package of this flaw, if no manifest or lock does. */
function gapsNaming(known: Known, { packages }: Described): Gap[] {
  const listed = factsOf(known, 'dependencies').packages;
  const own = factsOf(known, 'build_system').projects.map(({ name }) => name);
  return packages.flatMap(({ ecosystem: id, name }) => {
    const ecosystem = ECOSYSTEMS.find((one) => one.id === id);
    const isIt = (other: string | null): boolean =>
      other !== null && ecosystem?.canonicalName(other) === ecosystem?.canonicalName(name);
    const isListed = listed.some((row) => row.ecosystem === id && isIt(row.name));
    if (!ecosystem || isListed || own.some(isIt) || GO_ITSELF.includes(name)) return [];
    // Another ecosystem's manifest or source file means a namesake.
    return gapsElsewhere(known, name.slice(name.indexOf(':') + 1)).filter(({ file }) => {
      const owners = ecosystemsOfFile(file);
      return owners.length === 0 || owners.includes(id);
    });
  });
}

/** With no manifest there is nothing to check, which must not read as nothing to fear. */
function gapsWithoutManifest(known: Known): Gap[] {
  if (factsOf(known, 'build_system').projects.some(({ role }) => role === 'main')) return [];
  const use = factsOf(known, 'code_map').imports.find(
    (row) =>
      row.package !== null &&
      ['npm', 'pypi'].includes(languageOf(row.file)?.ecosystem ?? '') &&
      !isStandard(row) &&
      (known.roleOf?.(row.file) ?? 'main') === 'main',
  );
  if (!use) return [];
  const message = 'the packages that the code imports, which no manifest lists';
  const { file, line } = use;
  const remedy = 'list them in a manifest, and lock it';
  return [{ kind: 'no_lock', message, remedy, hides: ['packages'], role: 'main', file, line }];
}

/** With an `advisory`, those in which its packages could be. */
export async function unlistedGaps(
  known: Known,
  advisory: Described | undefined,
  judge: (subjects: readonly Subject[]) => Promise<Judged>,
): Promise<Gap[]> {
  const browsed = browserSubjects(known);
  const { matched } = await judge(browsed);
  const affected = browserGaps(matched.flatMap((one) => (one.exception ? [] : one.subject)));
  const checked = new Set(browsed.map(({ file }) => file));
  const others = advisory ? gapsNaming(known, advisory) : gapsWithoutManifest(known);
  return [...affected, ...others.filter(({ file }) => !advisory || !checked.has(file))];
}
