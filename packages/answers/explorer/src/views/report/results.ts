// The search across the whole report.
import { hrefOf } from '../../route';
import { fitsAsWell, queryOf, search } from '../../search';
import type { View } from '../../view';
import { searchFlaws, unheldAdvisory } from '../flaw-search';
import { flawsTable, packageHref } from '../vulnerabilities';
import { deployedTable, ownersTable, searchDeployed } from './delivery';
import type { Index } from './index';
import { noPackageIn, packagesTable, searchPackages } from './packages';
import { projectsTable, searchProjects } from './projects';

export function resultsOf(index: Index, typed: string): View {
  const { data } = index;
  const query = queryOf(typed);
  const projects = searchProjects(data.projects, typed);
  const packages = searchPackages(index, index.packages, typed);
  const flaws = searchFlaws(data, data.vulnerabilities.flaws, typed);
  // An owner may be an email address, whose `@` starts no range.
  const owners = search(data.owners, { words: [typed.trim().toLowerCase()] });
  const unheld = unheldAdvisory(data, typed);
  const isOther = Boolean(unheld) || projects.length + flaws.length + owners.length > 0;
  const isProjectFirst = query.range === undefined && fitsAsWell(projects[0], packages[0], query);
  const ofProjects = {
    table: projectsTable(index, projects, {}),
    best: projects[0] && hrefOf('project', { id: projects[0].id }),
  };
  const ofPackages = {
    table: packagesTable(index, packages, {
      empty: (query.range !== undefined || !isOther) && noPackageIn(index),
    }),
    best: packages[0] && packageHref(packages[0]),
  };
  const lists = [
    ...(isProjectFirst ? [ofProjects, ofPackages] : [ofPackages, ofProjects]),
    {
      table: flawsTable('Vulnerabilities', flaws, { empty: unheld }),
      best: flaws[0] && hrefOf('vulnerability', { id: flaws[0].id }),
    },
    {
      table: ownersTable(index, owners),
      best: owners[0] && hrefOf('owners', { owner: owners[0].name }),
    },
  ];
  return {
    title: 'Search',
    best: lists.find(({ best }) => best)?.best,
    blocks: [
      ...lists.map((list) => list.table),
      deployedTable(index, 'Containers and deployment', searchDeployed(data.deployed, typed)),
    ],
  };
}
