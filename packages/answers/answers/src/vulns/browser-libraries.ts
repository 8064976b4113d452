// The libraries that a page gets from a CDN, from a committed copy or from a WebJar.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import type { Role } from '@codegenie/probe-contract';
import { roleIn } from '../role';
import { readText } from '../symbols/source-text';
import type { Subject } from './subject';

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

/** The library that a file is named after, as `jquery-3.4.1.min.js` is. */
export function copiedLibraryOf(file: string, roleOf: (file: string) => Role): Subject | undefined {
  const [, name, version = ''] = (file.endsWith('.js') && COPIED.exec(file)) || [];
  if (name === undefined || DOCUMENTATION.test(file)) return undefined;
  const isInUse = ['main', 'vendored'].includes(roleOf(file));
  return isInUse ? subjectOf(name, version, { file, line: 1 }) : undefined;
}

/** The npm packages whose name and version are in a CDN's address, a file's name or a WebJar's. */
export function browserSubjects(known: Knowledge & { readonly root: string }): Subject[] {
  const shipped = known.files.filter((file) => !DOCUMENTATION.test(file));
  const pages = shipped.filter((file) => PAGE.test(file) && roleIn(known, file) === 'main');
  const copied = known.files.flatMap(
    (file) => copiedLibraryOf(file, (one) => roleIn(known, one)) ?? [],
  );
  const packed = factsOf(known, 'dependencies').packages.flatMap((row) => {
    const name = row.role === 'main' ? WEBJAR.exec(row.name)?.[1] : undefined;
    return name && row.version ? subjectOf(name, row.version.replace(/-\d+$/, ''), row) : [];
  });
  const imported = factsOf(known, 'code_map').imports.flatMap((row) =>
    row.specifier?.includes(':') && roleIn(known, row.file) === 'main'
      ? linkedIn(row.specifier, row)
      : [],
  );
  return [
    ...pages.flatMap((file) => linkedByPage(known.root, file)),
    ...copied,
    ...packed,
    ...imported,
  ];
}
