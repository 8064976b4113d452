// No manifest or lock lists all that a repository uses. Before `why` says that a package is not here,
// it looks where one can come in without them: an import, a command, a tool's setting or a page.
import { factsOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { isStandard } from '@codegenie/code/link';
import { LOCK_FILES, MANIFEST_FILES } from '@codegenie/lockfiles/files';
import { compileGlobs } from '@codegenie/path-patterns';
import { roleIn } from '../role';
import { readText } from '../symbols/source-text';
import { lineOfOutsidePath } from './outside-path';

type Place = { readonly file: string; readonly line?: number };

const mayInstall = compileGlobs([
  ...MANIFEST_FILES,
  '**/*.{sh,bash,ps1,mk,cmake,yml,yaml,toml,ini,cfg,html,htm,erb,twig,blade.php,cshtml}',
  '**/{Dockerfile,Containerfile,Jenkinsfile,Makefile,justfile,Procfile}*',
  '**/*.{Dockerfile,dockerfile}',
  '**/{noxfile.py,*import{,_,-}map.json}',
]);
const isManifest = compileGlobs(MANIFEST_FILES);
const isLock = compileGlobs(LOCK_FILES);

/** The words by which a line shows that it fetches something. */
const FETCHES =
  /\b(?:install|add|npm i|npx|bunx|dlx|uvx|pipx|go (?:run|get)|requires|deps|dependencies|artifactId|repo:|src=|href=)/i;
/** What is left of an item of a list, or of a continued command, without its name. */
const BARE_ITEM = /^[\s"',\\-]*$/;
const VERSION_AFTER = /^(?:\[[\w,-]*\])?\s?(?:@|[=~]=|[<>]=?\s?\d|[=:/-]v?\d|\.git\b)/;
/** As in `[dependencies.name]`, where the dot is no part of the name. */
const TABLE_BEFORE_NAME = /(dependencies|sources)\.(?=[\w-]{1,100}\])/g;
const LONGEST_LINE = 2000;

/** As a whole name, in any case, and with any of the separators that registries take as one. */
function patternOf(name: string): RegExp {
  const parts = name.split(/[-_.]/).map((part) => part.replace(/\W/g, '\\$&'));
  return new RegExp(`(?<![\\w.-])${parts.join('[-_.]')}(?!\\w|-(?!v?\\d+\\.))`, 'i');
}

/** `start` is an earlier line of the same command, if that is continued. */
function isFetchedIn(line: string, start: string, name: RegExp): boolean {
  const found = /^\s*(?:#|\/\/(?!go:))/.test(line) ? null : name.exec(line);
  if (!found) return false;
  const before = line.slice(0, found.index);
  const after = line.slice(found.index + found[0].length);
  // An action's repository is named with its owner.
  if (/\buses:\s*\S*\/$/.test(before)) return false;
  return (
    FETCHES.test(start + before) || VERSION_AFTER.test(after) || BARE_ITEM.test(before + after)
  );
}

/** `go:generate` can run any module, from any Go file. */
function mayFetch(file: string, typed: string): boolean {
  return file.endsWith('.go')
    ? /^[\w-]+\.[\w.-]+\//.test(typed)
    : mayInstall(file) && !isLock(file);
}

function lineOfFetch(lines: readonly string[], name: RegExp): number | undefined {
  let start = '';
  for (const [at, line] of lines.entries()) {
    if (isFetchedIn(line, start, name)) return at + 1;
    start = !line.trimEnd().endsWith('\\') ? '' : FETCHES.test(line) ? line : start;
  }
  return undefined;
}

/** A file has at most one place. */
function namedAt(
  root: string,
  files: readonly string[],
  name: RegExp,
): { outside: Place[]; fetched: Place[] } {
  const outside: Place[] = [];
  const fetched: Place[] = [];
  for (const file of files) {
    const text = readText(root, file).replace(TABLE_BEFORE_NAME, '$1 ');
    if (!name.test(text)) continue;
    const lines = text.split('\n').map((line) => line.slice(0, LONGEST_LINE));
    const ofPath = isManifest(file) ? lineOfOutsidePath(file, lines, name) : undefined;
    const line = ofPath ?? lineOfFetch(lines, name);
    if (line !== undefined) (ofPath === undefined ? fetched : outside).push({ file, line });
  }
  return { outside, fetched };
}

/** Such as `jquery-3.4.1.min.js` or `vendor/jquery/`. One place stands for all. */
function copiedAt(knowledge: Knowledge, name: RegExp): Place[] {
  const isCopy = (file: string): boolean =>
    roleIn(knowledge, file) === 'vendored' || /\.min\.(?:js|css)$|\.jar$|\.dist-info\//.test(file);
  const file = knowledge.files.find(
    (one) => name.test(one) && isCopy(one) && roleIn(knowledge, one) !== 'fixture',
  );
  return file === undefined ? [] : [{ file }];
}

function importedAt(knowledge: Knowledge, typed: string, name: RegExp): Place[] {
  return factsOf(knowledge, 'code_map').imports.filter((row) => {
    const { specifier, target, package: imported } = row;
    if (specifier === null || target !== null || !name.test(specifier) || isStandard(row))
      return false;
    const isAddress = /^(?:https?|npm|jsr):/.test(specifier);
    return isAddress || (imported?.length === typed.length && name.test(imported));
  });
}

/** The places that may bring in a package which is not among the facts. */
export function gapsElsewhere(knowledge: Knowledge & { root: string }, typed: string): Gap[] {
  if (!/\w/.test(typed)) return [];
  const name = patternOf(typed);
  const isMain = (file: string): boolean => roleIn(knowledge, file) === 'main';
  const searched = knowledge.files.filter((file) => mayFetch(file, typed) && isMain(file));
  const { outside, fetched } = namedAt(knowledge.root, searched, name);
  const gapsAt = (places: readonly Place[], message: string): Gap[] =>
    places.map(({ file, line }) => ({
      kind: 'unread_format',
      message,
      remedy: line === undefined ? 'look at that file' : 'read that line',
      hides: ['packages'],
      role: roleIn(knowledge, file),
      file,
      ...(line !== undefined && { line }),
    }));
  return [
    ...gapsAt(
      importedAt(knowledge, typed, name).filter(({ file }) => isMain(file)),
      'which version an import of it gets, since no manifest or lock says',
    ),
    ...gapsAt(outside, 'what a manifest takes under that name from outside the scanned folder'),
    ...gapsAt(fetched, 'whether a command, a setting or a page that names it brings it in'),
    ...gapsAt(copiedAt(knowledge, name), 'whether a file of that name is a copy of it'),
  ];
}
