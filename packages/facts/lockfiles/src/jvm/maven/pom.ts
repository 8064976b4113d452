import { ok } from '@codegenie/errors';
import { child, children, childText, parseXml, type XmlElement } from '@codegenie/parsers';
import { badShape, type Format } from '../../format';
import { isWorthKeeping } from '../../placeholders';
import { MANIFESTS } from '../files';

export type Coordinates = {
  readonly group: string | null;
  readonly artifact: string | null;
  readonly version: string | null;
  readonly line: number;
};

export type PomDependency = Coordinates & {
  readonly versionLine: number;
  /** Its type and classifier, which tell two entries of one name apart. */
  readonly variant: string;
  readonly scope: string | null;
  readonly isOptional: boolean;
};

type Property = { readonly name: string; readonly text: string; readonly line: number };

export type Plugin = Coordinates & {
  /** Only configured, in `pluginManagement`. */
  readonly isManaged: boolean;
  readonly settings: readonly Property[];
};

export type Pom = Coordinates & {
  readonly packaging: string;
  readonly parent: (Coordinates & { readonly relativePath: string }) | null;
  readonly modules: readonly string[];
  readonly properties: readonly Property[];
  readonly dependencies: readonly PomDependency[];
  readonly managed: readonly PomDependency[];
  readonly plugins: readonly Plugin[];
};

function coordinatesOf(element: XmlElement): Coordinates {
  return {
    group: childText(element, 'groupId') ?? null,
    artifact: childText(element, 'artifactId') ?? null,
    version: childText(element, 'version') ?? null,
    line: (child(element, 'artifactId') ?? element).line,
  };
}

function dependenciesIn(section: XmlElement | undefined): PomDependency[] {
  return children(section, 'dependencies', 'dependency').map((element) => ({
    ...coordinatesOf(element),
    versionLine: (child(element, 'version') ?? element).line,
    variant: `${childText(element, 'type') ?? 'jar'}:${childText(element, 'classifier') ?? ''}`,
    scope: childText(element, 'scope') ?? null,
    isOptional: childText(element, 'optional') === 'true',
  }));
}

function propertiesIn(element: XmlElement | undefined): Property[] {
  return children(element)
    .filter(({ name, text }) => isWorthKeeping(name, text))
    .map(({ name, text, line }) => ({ name, text, line }));
}

function pluginsIn(section: XmlElement | undefined, isManaged: boolean): Plugin[] {
  return children(section, 'plugins', 'plugin').map((element) => ({
    ...coordinatesOf(element),
    isManaged,
    settings: propertiesIn(child(element, 'configuration')).filter(({ name }) =>
      ['release', 'source', 'target'].includes(name),
    ),
  }));
}

/** What a profile adds when it is switched on, with the versions that it sets for itself. */
function optionalDependenciesIn(profile: XmlElement): PomDependency[] {
  const own = new Map(
    propertiesIn(child(profile, 'properties')).map(({ name, text }) => [`\${${name}}`, text]),
  );
  return dependenciesIn(profile).map((one) => ({
    ...one,
    version: own.get(one.version ?? '') ?? one.version,
    isOptional: true,
  }));
}

function toPom(project: XmlElement): Pom {
  const parent = child(project, 'parent');
  const profiles = children(project, 'profiles', 'profile');
  const isOn = (one: XmlElement): boolean =>
    childText(one, 'activation', 'activeByDefault') === 'true';
  const active = [project, ...profiles.filter(isOn)];
  return {
    ...coordinatesOf(project),
    packaging: childText(project, 'packaging') ?? 'jar',
    parent: parent
      ? { ...coordinatesOf(parent), relativePath: child(parent, 'relativePath')?.text ?? '..' }
      : null,
    modules: [project, ...profiles]
      .flatMap((one) => [
        ...children(one, 'modules', 'module'),
        ...children(one, 'subprojects', 'subproject'),
      ])
      .map(({ text }) => text),
    properties: active.flatMap((one) => propertiesIn(child(one, 'properties'))),
    dependencies: [
      ...active.flatMap(dependenciesIn),
      ...profiles.filter((one) => !isOn(one)).flatMap(optionalDependenciesIn),
    ],
    managed: active.flatMap((one) => dependenciesIn(child(one, 'dependencyManagement'))),
    plugins: active.flatMap((one) => [
      ...pluginsIn(child(one, 'build'), false),
      ...pluginsIn(child(one, 'build', 'pluginManagement'), true),
    ]),
  };
}

export const pom: Format<Pom> = {
  id: 'pom',
  files: MANIFESTS.pom,
  parse(bytes) {
    const parsed = parseXml(bytes);
    if (!parsed.ok) return parsed;
    return parsed.value.name === 'project' ? ok(toPom(parsed.value)) : badShape('a Maven project');
  },
};
