// The report's data, arranged once for its views.
import type { Copy, Project, ReportData } from '../../data/report';
import { hrefOf } from '../../route';
import { groupedBy } from '../../rows';
import { link, type Cell } from '../../view';

/** Every copy of one name. */
export interface Package {
  readonly id: string;
  readonly name: string;
  readonly ecosystem: string;
  readonly copies: readonly Copy[];
}

export interface Index {
  readonly data: ReportData;
  readonly projects: ReadonlyMap<string, Project>;
  /** Those of the main role first, and among them the direct ones. */
  readonly packages: readonly Package[];
  usersOf(project: Project): Project['uses'];
  parentsOf(copy: Copy): readonly Copy[];
  /** Its name, or its folder if another project has that name too. */
  labelOf(id: string): string;
  projectLink(id: string): Cell;
}

export function indexOf(data: ReportData): Index {
  const projects = new Map(data.projects.map((project) => [project.id, project]));
  const links = data.projects.flatMap(({ id, uses }) =>
    uses.map((use) => ({ ...use, used: use.id, id })),
  );
  const users = groupedBy(links, ({ used }) => used);
  const needs = data.copies.flatMap((parent) => parent.needs.map((at) => ({ parent, at })));
  const parents = groupedBy(needs, ({ at }) => data.copies[at]);
  const named = groupedBy(data.copies, ({ ecosystem, name }) => `${ecosystem}:${name}`);
  const rankOf = ({ copies }: Package): number => {
    const main = copies.filter(({ role }) => role === 'main');
    return main.length === 0 ? 2 : Number(!main.some(({ direct }) => direct));
  };
  const namesakes = groupedBy(data.projects, ({ name }) => name);
  const labelOf = (id: string): string => {
    const name = projects.get(id)?.name ?? id;
    return id !== '.' && (namesakes.get(name)?.length ?? 0) > 1 ? id : name;
  };
  return {
    data,
    labelOf,
    projects,
    packages: Array.from(named, ([id, copies]): Package => {
      const [{ name, ecosystem }] = copies;
      return { id, name, ecosystem, copies };
    }).sort((a, b) => rankOf(a) - rankOf(b)),
    usersOf: ({ id }) => users.get(id) ?? [],
    parentsOf: (copy) => parents.get(copy)?.map(({ parent }) => parent) ?? [],
    projectLink(id): Cell {
      return projects.has(id) ? link(labelOf(id), hrefOf('project', { id })) : id;
    },
  };
}
