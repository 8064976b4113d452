import type { Project } from '@codegenie/answer-kit';
import {
  groupedBy,
  mainOf,
  sortedBy,
  sortedOnce,
  type BuiltInFacts,
} from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { drawGraph } from './graph';
import { COLORS } from './share-chart';
import { usersOf, type Needs } from './layout';
import { markup, type Content } from './markup';
import { codeLines, counted, numeral, place, roleTag, table, type Chapter } from './widgets';

const MOST_DRAWN = 400;
const USERS_OF_A_HUB = 10;

function needsOf(projects: readonly Project[]): Needs {
  const byPath = groupedBy(projects.entries(), ([, { path }]) => path);
  return projects.map(({ depends_on: paths, ecosystem }, own) =>
    paths.flatMap((path) => {
      const here = byPath.get(path);
      const [index] = here?.find(([, other]) => other.ecosystem === ecosystem) ??
        here?.[0] ?? [own];
      return index === own ? [] : [index];
    }),
  );
}

function mostLinked(projects: readonly Project[]): Project[] {
  const needs = needsOf(projects);
  const users = usersOf(needs);
  const ranked = sortedBy(needs.entries(), ([node, needed]) => [
    -needed.length - (users[node]?.length ?? 0),
  ]);
  const kept = new Set(ranked.slice(0, MOST_DRAWN).map(([node]) => node));
  return projects.filter((_, node) => kept.has(node));
}

/** Without its scope, group or module path, which its siblings tend to share. */
function shortNameOf({ name, path }: Project): string {
  const parts = (name ?? '').replace(/\/v\d+$/, '').split(/[/:]/);
  return parts.at(-1) || posix.basename(path);
}

function picture(all: readonly Project[]): Content {
  if (all.length === 0) return null;
  const projects = mostLinked(all);
  const needs = needsOf(projects);
  const users = usersOf(needs);
  const ecosystems = sortedOnce(projects.map(({ ecosystem }) => ecosystem));
  const colorOf = (ecosystem: string): number => Math.min(ecosystems.indexOf(ecosystem), COLORS);
  const nodes = projects.map((project, node) => ({
    label: shortNameOf(project),
    detail: project.path === '.' ? project.file : project.path,
    description: `${project.name ?? project.path} (${project.file}): depends on ${needs[node]?.length ?? 0}, used by ${users[node]?.length ?? 0}`,
    color: colorOf(project.ecosystem),
    isHub: (users[node]?.length ?? 0) >= USERS_OF_A_HUB,
  }));
  const legend = ecosystems.map(
    (name) => markup`<span><i class="dot c${colorOf(name)}"></i>${name}</span>`,
  );
  const cut = projects.length < all.length && `The ${MOST_DRAWN} with most links are drawn. `;
  const help =
    needs.flat().length > 0 &&
    markup`Implied links are hidden. Hover or use the arrow keys to see a project’s <b class="needed">dependencies</b> and <b class="user">users</b>.`;
  return markup`<figure class="card"><figcaption><span>${cut}${help}</span><span class="legend">${legend}</span></figcaption>
<div class="canvas">${drawGraph(nodes, needs)}</div></figure>`;
}

export function projectsChapter({ projects, runtimes }: BuiltInFacts['build_system']): Chapter {
  const main = mainOf(projects);
  const others = projects.filter(({ role }) => role !== 'main');
  const rows = [...main, ...others].map((project) => [
    [project.name ?? project.path, roleTag(project.role)],
    project.version,
    project.package_manager ?? project.ecosystem,
    codeLines(project.commands.test === null ? [] : [project.commands.test]),
    place(project),
  ]);
  const pins = groupedBy(mainOf(runtimes), ({ name, version }) => `${name} ${version}`);
  const pinRows = Array.from(pins.values(), (same) => [
    same[0].name,
    codeLines([same[0].version]),
    numeral(same.length),
    place(same[0]),
  ]);
  const aside =
    others.length > 0
      ? `, and ${numeral(others.length)} among examples, fixtures and vendored code`
      : '';
  return {
    title: 'Projects',
    summary: projects.length === 0 ? 'None found' : counted(main.length, 'project') + aside,
    body: [
      picture(main),
      table('Manifests', ['Project', 'Version', 'Tool', 'Tested with', 'Where'], rows),
      table('Runtimes', ['Runtime', 'Version', 'Pins', 'First at'], pinRows),
    ],
  };
}
