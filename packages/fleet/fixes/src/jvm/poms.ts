// What a POM says beyond its dependencies: managed entries, imported BOMs, plugins and profiles.
import type { Span } from '@codegenie/lockfiles';
import { children, childText, type XmlElement } from '@codegenie/parsers';
import { xmlIn } from '../documents';
import { textBefore } from '../edit/ranges';
import type { Files } from '../files';
import { remembered } from '../remembered';
import type { Rival } from '../text/manager';

interface Pom {
  readonly file: string;
  readonly project: XmlElement;
}

interface Artifact {
  readonly name: string;
  readonly version: string;
  readonly line: number;
}

const POMS = new WeakMap<Files, Pom[]>();
/** Each module's fix looks at every POM. */
const LINEAGES = new WeakMap<Pom, Pom[]>();

function pomsIn(files: Files): Pom[] {
  return remembered(POMS, files, () =>
    files.list('**/pom.xml').flatMap((file) => {
      const project = xmlIn(files.read(file));
      return project ? { file, project } : [];
    }),
  );
}

/** All below the element that names a version of something. */
function artifactsIn(element: XmlElement): Artifact[] {
  return element.children.flatMap((one) => {
    const usual = one.name === 'plugin' ? 'org.apache.maven.plugins' : undefined;
    const group = childText(one, 'groupId') ?? usual;
    const artifact = childText(one, 'artifactId');
    const version = childText(one, 'version');
    const own =
      group && artifact && version
        ? [{ name: `${group}:${artifact}`, version, line: one.line }]
        : [];
    return [...own, ...artifactsIn(one)];
  });
}

function propertiesOf(element: XmlElement): XmlElement[] {
  return children(element, 'properties').flatMap((table) => table.children);
}

/** The POM and its parents in the repository, nearest first. */
function lineageOf(pom: Pom, poms: readonly Pom[]): Pom[] {
  return remembered(LINEAGES, pom, () => {
    const found = new Set([pom]);
    for (const { project } of found) {
      const id = childText(project, 'parent', 'artifactId');
      const parent = id && poms.find((one) => childText(one.project, 'artifactId') === id);
      if (parent) found.add(parent);
    }
    return [...found];
  });
}

/** The name of the element whose text is at `span`. */
function elementAt(span: Span, files: Files): string | undefined {
  return /<([\w.-]+)>\s*$/.exec(textBefore(span, files))?.[1];
}

/** Whether `text` is the property of that file, directly or through other properties. */
function leadsTo(text: string, lineage: readonly Pom[], file: string, property: string): boolean {
  const values = new Set([text]);
  for (const value of values) {
    const name = /^\$\{(.+)\}$/.exec(value)?.[1];
    const [nearest] = lineage.flatMap((pom) =>
      propertiesOf(pom.project)
        .filter((one) => one.name === name)
        .map((one) => ({ file: pom.file, text: one.text })),
    );
    if (name === property && nearest?.file === file) return true;
    if (nearest) values.add(nearest.text);
  }
  return false;
}

export function usersInPoms(span: Span, files: Files): string[] {
  const property = elementAt(span, files);
  if (property === undefined) return [];
  const poms = pomsIn(files);
  return poms.flatMap((pom) => {
    const lineage = lineageOf(pom, poms);
    return artifactsIn(pom.project)
      .filter(({ version }) => leadsTo(version, lineage, span.file, property))
      .map(({ name }) => name);
  });
}

/** Whether a profile is active cannot be told from the files, so each one that differs is named. */
export function rivalProfiles(name: string, span: Span, before: Files, files: Files): Rival[] {
  const property = elementAt(span, before);
  const poms = pomsIn(files);
  const related = poms.filter((pom) => lineageOf(pom, poms).some(({ file }) => file === span.file));
  return related.flatMap(({ file, project }) =>
    children(project, 'profiles', 'profile').flatMap((profile) => {
      const versions = [
        ...propertiesOf(profile)
          .filter((one) => one.name === property)
          .map(({ text, line }) => ({ version: text, line })),
        ...artifactsIn(profile).filter((one) => one.name === name),
      ];
      const id = childText(profile, 'id') ?? 'default';
      return versions
        .filter(({ version }) => version !== `\${${property ?? ''}}`)
        .map(({ version, line }) => ({ what: `The profile "${id}" at ${file}:${line}`, version }));
    }),
  );
}

/** Where a POM gives the version of an artifact, whether or not anything depends on it. */
export function placeInPoms(name: string, files: Files): string | undefined {
  const places = pomsIn(files).flatMap(({ file, project }) =>
    artifactsIn(project)
      .filter((one) => one.name === name)
      .map(({ line }) => `${file}:${line}`),
  );
  return places[0];
}
