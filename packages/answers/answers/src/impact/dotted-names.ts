// Python modules and JVM classes that are named in full and not imported: in a string, as in
// `patch("shop.cart.total")`, in a settings file, or in code, as in `new shop.Cart()`.
import { groupedBy, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

type FileRow = BuiltInFacts['code_map']['files'][number];

const MOST_PARTS = 20;

export interface Dotted {
  /** The files that can be named so. */
  readonly named: RegExp;
  /** The files that are searched for their names. */
  readonly naming: RegExp;
  /** Its group is a name. Without one, a match is text to pass over. */
  readonly name: RegExp;
}

export const PYTHON: Dotted = {
  named: /\.py$/,
  naming: /\.py[xi]?$|^(?!\.github\/|mkdocs).*\.(?:ya?ml|ini|conf)$/,
  // In a docstring, a name has backticks.
  name: /^[ \t]*#.*|`[^`\n]{0,200}`|(?<![\w.])([a-z_]\w*(?:\.\w+)+)/gm,
};

export const JVM: Dotted = {
  named: /\.(?:java|kt)$/,
  naming:
    /\.(?:java|kt)$|(?:^|\/)src\/[^/]+\/res(?:ources)?\/(?:.*\.(?:xml|properties|ya?ml|conf)$|META-INF\/services\/)/,
  name: /^[ \t]*(?:(?:import|package) [\w.* ]+|(?:\*|\/[/*]).*)|(?<![\w.])((?:[a-z_]\w*\.)+[A-Z]\w*)/gm,
};

/** A name has at least two parts, and so does this key. */
function keyOf(path: string): string {
  return path.split('/').slice(-2).join('/');
}

/** The paths that its dotted names spell. A Kotlin file need not be named after its classes. */
function pathsOf({ file, exports }: FileRow): string[] {
  const { dir, name, ext } = posix.parse(file);
  if (name === '__init__') return [dir];
  const others = ext === '.kt' ? exports.map((one) => one.name) : [];
  return [...new Set([name, ...others])].map((one) => posix.join(dir, one));
}

/** From a file to those that name it. */
export function dottedNamers(
  { named, naming, name }: Dotted,
  files: readonly string[],
  rows: readonly FileRow[],
  read: (file: string) => string,
): Map<string, Set<string>> {
  const present = new Set(files);
  const byKey = groupedBy(
    rows
      .filter(({ file }) => named.test(file))
      .flatMap((row) => pathsOf(row).map((path) => ({ file: row.file, path: `/${path}` }))),
    ({ path }) => keyOf(path),
  );

  function meantBy(parts: readonly string[]): string[] {
    for (let length = parts.length; length > 1; length -= 1) {
      const path = `/${parts.slice(0, length).join('/')}`;
      const found = (byKey.get(keyOf(path)) ?? []).filter(
        (one) =>
          one.path.endsWith(path) &&
          // A name starts at the top of its package.
          !present.has(`${one.path.slice(0, -path.length)}/__init__.py`.slice(1)),
      );
      if (found.length > 0) return found.map(({ file }) => file);
    }
    return [];
  }

  const meanings = new Map<string, string[]>();
  const namers = new Map<string, Set<string>>();
  for (const source of files.filter((file) => naming.test(file))) {
    for (const [, dotted] of read(source).matchAll(name)) {
      if (dotted === undefined) continue;
      const meant = meanings.get(dotted) ?? meantBy(dotted.split('.', MOST_PARTS));
      meanings.set(dotted, meant);
      for (const file of meant)
        namers.set(file, (namers.get(file) ?? new Set<string>()).add(source));
    }
  }
  return namers;
}
