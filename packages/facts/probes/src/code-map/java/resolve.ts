import type { ImportRow } from '../facts';
import type { Sources } from '../language';
import { inRepository, NOT_FOUND, outside, type Resolution } from '../resolution';
import { indexClasses, type ClassIndex } from './class-index';
import type { JavaImport, JavaOutline } from './outline';

/** Without the class at hand, only convention tells where its package's name ends. */
function packageOf({ name, form, isWildcard }: JavaImport): string {
  const parts = name.split('.');
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const trailing = Number(form === 'static') + Number(!isWildcard);
  return parts.slice(0, firstType > 0 ? firstType : Math.max(1, parts.length - trailing)).join('.');
}

function resolveName(one: JavaImport, file: string, classes: ClassIndex): Resolution {
  const { name, form } = one;
  if (form === 'module') return outside(name);
  for (let end = name.length; end > 0; end = name.lastIndexOf('.', end - 1)) {
    const target = classes.fileOf(name.slice(0, end), file);
    if (target !== undefined) return inRepository(target);
  }
  // A class that is missing from one of our packages is generated, or in another JVM language.
  const home = packageOf(one);
  return classes.hasPackage(home) ? NOT_FOUND : outside(home);
}

/** A single import, and a class of the file's own package, hide what a wildcard brings. */
function openNames(file: string, outline: JavaOutline, classes: ClassIndex): string[] {
  if (outline.mentions.length === 0) return [];
  const imported = new Set(
    outline.imports.flatMap(({ name, isWildcard }) => (isWildcard ? [] : name.split('.').at(-1))),
  );
  return outline.mentions.filter(
    (name) => !imported.has(name) && !classes.fileOf(`${outline.package}.${name}`, file),
  );
}

export function resolve({ outlines }: Sources<JavaOutline>): ImportRow[] {
  const classes = indexClasses(outlines);
  return Array.from(outlines).flatMap(([file, outline]) => {
    const [names, opened] = [openNames(file, outline, classes), new Set<string>()];
    const resolutionsOf = (one: JavaImport): Resolution[] => {
      if (!one.isWildcard || one.form !== 'type' || !classes.hasPackage(one.name))
        return [resolveName(one, file, classes)];
      if (opened.has(one.name)) return [];
      opened.add(one.name);
      const targets = names.flatMap((name) => classes.fileOf(`${one.name}.${name}`, file) ?? []);
      return [...new Set(targets)].map(inRepository);
    };
    return outline.imports.flatMap((one) =>
      resolutionsOf(one).map((found): ImportRow => {
        const specifier = one.isWildcard ? `${one.name}.*` : one.name;
        return { file, line: one.line, specifier, kind: 'static', ...found };
      }),
    );
  });
}
