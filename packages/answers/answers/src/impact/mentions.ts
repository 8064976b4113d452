// Files that are named in a string and not imported: a worker, a runner's set-up file, an embedded
// template, test data, or a module whose name is computed from a fixed start.
import { foldersAbove, isWithin } from '@codegenie/answer-kit';
import { groupedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import type { Import } from './dependents';
import { JAVASCRIPT } from './file-kinds';

const LITERAL =
  /["'`]([\w.@$<>{},*/~+-]{1,200})["'`]|^\/\/go:embed (.{1,400})|\.context\(\s*["'`](\.[\w./-]{0,200})/gm;
/** A path in one of these needs no `./` to be relative. */
export const STYLESHEET = /\.(?:css|s[ac]ss|less|styl|pcss)$/;
/** The start of the first string in an import's brackets, up to where it is computed. */
const FIXED_START =
  /\b(?:import|require|import_module|__import__)\s*\(\s*(?:\/\*.*?\*\/\s*)?[a-z]?["'`]([\w.@/~-]+)/;
const LINES_OF_A_CALL = 4;

interface Mention {
  readonly file: string;
  /** Without what is computed, and without the dots of a relative path. */
  readonly parts: readonly string[];
  /** Where it leads if it is relative to the file. */
  readonly beside: string;
  readonly isRelative: boolean;
  /** It is a pattern for anything below. */
  readonly isPattern: boolean;
}

function mentionsIn(file: string, text: string): Mention[] {
  return [...text.matchAll(LITERAL)]
    .flatMap(([, literal, embedded, context]) => {
      // webpack's `require.context` takes all that is in a folder.
      if (context !== undefined) return `${context}/*`;
      return (
        embedded?.split(/\s+/).map((one) => `./${one.replace(/^all:|"/g, '')}`) ?? literal ?? []
      );
    })
    .flatMap((literal): Mention[] => {
      const all = literal.replace(/^(?:<rootDir>|\$\{\w+\})/, '').split('/');
      const cut = all.findIndex((part) => /[*{$]/.test(part));
      const fixed = cut < 0 ? all : all.slice(0, cut);
      const parts = fixed.filter((part) => !/^[.~@]*$/.test(part));
      const beside = posix.join(posix.dirname(file), ...fixed);
      const isPattern = cut >= 0 && literal.startsWith('.') && all[cut]?.includes('*') === true;
      const isRelative = cut < 0 && (literal.startsWith('.') || STYLESHEET.test(file));
      return parts.length > 0 || isPattern ? [{ file, parts, beside, isRelative, isPattern }] : [];
    });
}

function withoutExtension(name: string): string {
  return name.replace(/(?<=.)\.\w+$/, '');
}

/** Not any word with a dot: `form.viewed` is an event, and no file. */
function isNameOf(file: string, word: string): boolean {
  return word === posix.basename(file) ? word.includes('.') : JAVASCRIPT.test(word);
}

/** The paths by which a loader finds this file, without an extension of code. */
function spellingsOf(file: string): string[] {
  const { dir, name } = posix.parse(file);
  const stems = [name, ...(STYLESHEET.test(file) ? [name.replace(/^_/, '')] : [])];
  return [file, ...stems.map((stem) => posix.join(dir, stem)), ...(name === 'index' ? [dir] : [])];
}

export interface Mentions {
  /** The sources that have a relative path to this file, or a pattern for it. */
  ofPath(file: string): string[];
  /** The sources that name this very file. Code is often named by the extension that it is built to. */
  ofCode(file: string): string[];
  /** The sources that name this file, or a pattern for it. */
  ofData(file: string): string[];
  /** The sources that name a folder above this file, each with the innermost such folder. */
  ofFolders(file: string): Map<string, string>;
}

export function mentionFinder(
  sources: readonly string[],
  read: (file: string) => string,
  projectOf: (file: string) => string,
): Mentions {
  const all = sources.flatMap((file) => mentionsIn(file, read(file)));
  const byLast = groupedBy(
    all.filter(({ isPattern }) => !isPattern),
    ({ parts }) => withoutExtension(parts.at(-1) ?? ''),
  );
  const patterns = groupedBy(
    all.filter(({ isPattern }) => isPattern),
    ({ beside }) => beside.replace(/\/$/, ''),
  );

  const byPath = groupedBy(
    all.filter(({ isRelative }) => isRelative),
    ({ beside }) => beside.replace(JAVASCRIPT, ''),
  );

  function naming(path: string, isAlike: (mention: Mention) => boolean): Mention[] {
    const stem = `/${withoutExtension(path)}`;
    return (byLast.get(withoutExtension(posix.basename(path))) ?? []).filter((mention) => {
      if (!isAlike(mention) || !stem.endsWith(`/${withoutExtension(mention.parts.join('/'))}`))
        return false;
      return (
        `/${withoutExtension(mention.beside)}` === stem || isWithin(projectOf(mention.file), path)
      );
    });
  }

  const namingWhole = (path: string): Mention[] =>
    naming(path, ({ parts }) => parts.at(-1) === posix.basename(path));
  const covering = (file: string): Mention[] =>
    foldersAbove(file).flatMap((folder) => patterns.get(folder) ?? []);
  const filesOf = (mentions: readonly Mention[], file: string): string[] =>
    [...new Set(mentions.map((mention) => mention.file))].filter((one) => one !== file);
  return {
    ofPath: (file) =>
      filesOf(
        [...spellingsOf(file).flatMap((path) => byPath.get(path) ?? []), ...covering(file)],
        file,
      ),
    ofCode: (file) =>
      filesOf(
        [
          ...naming(file, ({ parts }) => parts.length > 1 || isNameOf(file, parts[0] ?? '')),
          ...covering(file),
        ],
        file,
      ),
    ofData: (file) => filesOf([...namingWhole(file), ...covering(file)], file),
    ofFolders(file): Map<string, string> {
      // One word, such as "src", cannot lead into another project.
      const isMeant = (folder: string, mention: Mention): boolean =>
        mention.parts.length > 1 || projectOf(mention.file) === projectOf(folder);
      const outermostFirst = foldersAbove(file).slice(0, -1).reverse();
      return new Map(
        outermostFirst.flatMap((folder) =>
          namingWhole(folder)
            .filter((mention) => isMeant(folder, mention) || mention.beside === folder)
            .map((mention) => [mention.file, folder] as const),
        ),
      );
    },
  };
}

/** A test of the files that a computed import can load, if it starts with something fixed. */
export function prefixOf(
  { file, line }: Import,
  read: (file: string) => string,
): ((path: string) => boolean) | undefined {
  // The line is that of the specifier, which may be below the call's own.
  const code = read(file)
    .split('\n')
    .slice(Math.max(0, line - 2), line + LINES_OF_A_CALL);
  const start = (FIXED_START.exec(code.slice(line > 1 ? 1 : 0).join(' ')) ??
    FIXED_START.exec(code.join(' ')))?.[1];
  if (start === undefined || /^[@~]?\/?$/.test(start)) return undefined;
  const isPython = /\.pyi?$/.test(file);
  const path = isPython
    ? start.replace(/^\.+|\./g, (dots, at) =>
        at === 0 ? `./${'../'.repeat(dots.length - 1)}` : '/',
      )
    : start;
  if (!path.startsWith('.'))
    return (other) => `/${other}`.includes(`/${path.replace(/^[@~]\//, '')}`);
  const joined = posix.join(posix.dirname(file), path).replace(/^\.\/?$/, '');
  return (other) => other.startsWith(joined);
}
