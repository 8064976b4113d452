import type { Project, Scope } from './model';

/** One declaration of a dependency on another project of the repository. */
export interface ProjectLink {
  readonly path: string;
  readonly scope: Scope | undefined;
}

/** A project is needed only for development if every declaration of it says so. */
export function linkedTo(
  links: readonly ProjectLink[],
): Pick<Project, 'dependsOn' | 'devDependsOn'> {
  const shipped = new Set(links.flatMap(({ path, scope }) => (scope === 'dev' ? [] : path)));
  const dependsOn = links.map(({ path }) => path);
  return { dependsOn, devDependsOn: dependsOn.filter((path) => !shipped.has(path)) };
}
