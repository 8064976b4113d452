import type { ImportRow } from '../facts';
import type { Resolver, Sources } from '../language';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../resolution';
import { indexClasses, type ClassIndex, type JvmPackage } from './class-index';
import type { JvmOutline } from './jvm-outline';
import { unpack } from './name-list';

/** What an import means in whichever file it stands. */
interface Meaning {
  readonly specifier: string;
  /** The package of the repository whose classes it brings in. */
  readonly opens?: JvmPackage;
  /** The top-level type of the repository that it names. */
  readonly type?: { readonly home: JvmPackage; readonly name: string };
  /** What it means apart from those. */
  readonly otherwise?: Resolution;
}

/** Without the class at hand, only convention tells where its package's name ends. */
function packageOf(name: string, trailing: number): string {
  const parts = name.split('.');
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  return parts.slice(0, firstType > 0 ? firstType : Math.max(1, parts.length - trailing)).join('.');
}

function meaningOf(written: string, classes: ClassIndex): Meaning {
  const specifier = written.slice(written.indexOf(':') + 1);
  const isWildcard = specifier.endsWith('.*');
  const name = isWildcard ? specifier.slice(0, -2) : specifier;
  if (written.startsWith('module:')) return { specifier, otherwise: outside(name) };
  const isStatic = written.startsWith('static:');
  const opens = isWildcard && !isStatic ? classes(name) : undefined;
  // Beside our helpers in a library's package, a wildcard brings the library's own classes.
  if (opens) return { specifier, opens, otherwise: opens.isOwn ? undefined : outside(name) };
  for (let end = name.length, dot; (dot = name.lastIndexOf('.', end - 1)) > 0; end = dot) {
    const home = classes(name.slice(0, dot));
    const type = name.slice(dot + 1, end);
    if (home?.has(type)) return { specifier, type: { home, name: type } };
  }
  // A class that is missing from one of our packages is generated, or in another JVM language.
  const home = packageOf(name, Number(isStatic) + Number(!isWildcard));
  return { specifier, otherwise: classes(home)?.isOwn ? NOT_FOUND : outside(home) };
}

export function prepare({ shared }: Sources<JvmOutline>): Resolver<JvmOutline> {
  const classes = indexClasses(shared);
  // Most imports stand in many files.
  const meanings = new Map<string, Meaning>();

  function importsOf(file: string, outline: JvmOutline): ImportRow[] {
    const opened = new Set<JvmPackage>();
    const own = classes(outline.shared.package);
    const rows: ImportRow[] = [];
    // A class of the file's own package hides what a wildcard brings.
    const names: string[] = [];
    const used = new Set([file]);
    for (const { name, line } of unpack(outline.mentions)) {
      // Most such calls are of methods, so they count only where a wildcard asks for something.
      const isAfterDot = name.startsWith('.');
      const target = isAfterDot ? undefined : own?.fileOf(name, file);
      if (target === undefined) names.push(isAfterDot ? name.slice(1) : name);
      else if (!used.has(target)) {
        used.add(target);
        rows.push({
          file,
          line,
          specifier: name,
          kind: 'static',
          target,
          package: null,
          implicit: true,
        });
      }
    }
    for (const { name: written, line } of unpack(outline.imports)) {
      let meaning = meanings.get(written);
      if (!meaning) meanings.set(written, (meaning = meaningOf(written, classes)));
      const { specifier, opens, type, otherwise } = meaning;
      const add = (found: Resolution): void =>
        void rows.push({
          file,
          line,
          specifier,
          kind: 'static',
          target: found.target,
          package: found.package,
        });
      if (type) add(inRepository(type.home.fileOf(type.name, file)));
      if (otherwise) add(otherwise);
      if (!opens || opened.has(opens)) continue;
      opened.add(opens);
      const targets = names.flatMap((name) => opens.fileOf(name, file) ?? []);
      for (const target of new Set(targets)) add(inRepository(target));
    }
    return rows;
  }

  return { importsOf };
}
