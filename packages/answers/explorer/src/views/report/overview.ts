import { hrefOf, type Params } from '../../route';
import { fitsAsWell, queryOf } from '../../search';
import {
  code,
  counted,
  lines,
  link,
  place,
  table,
  tag,
  type Block,
  type Cell,
  type View,
} from '../../view';
import {
  doubtsIn,
  doubtsTable,
  flawCount,
  flawsTable,
  isCertain,
  noFlawIn,
} from '../vulnerabilities';
import { packageHref, searchFlaws, tallyOf } from '../vulnerabilities';
import { deployedTable, searchDeployed } from './delivery';
import type { Index } from './index';
import { noPackageIn, packagesTable, searchPackages } from './packages';
import { projectsTable, searchProjects } from './projects';

const SHOWN_FLAWS = 3;

type Concern = readonly [what: Cell, detail: Cell];

function concernsOf(index: Index): Concern[] {
  const { vulnerabilities, locks, conflicts } = index.data;
  const unknown = link(tag('not known', 'warm'), hrefOf('unknown'));
  const tally = tallyOf(vulnerabilities);
  const isUnchecked = vulnerabilities.checked.length + vulnerabilities.doubts.length === 0;
  const all = doubtsIn(index.data).map(({ message }) => message);
  return [
    ...(tally
      ? [[link(tag('vulnerabilities', 'bad'), hrefOf('vulnerabilities')), tally] as const]
      : []),
    ...(isUnchecked && index.data.copies.length > 0
      ? [[unknown, noFlawIn(vulnerabilities)] as const]
      : []),
    ...locks
      .filter(({ isInSync }) => isInSync === false)
      .map((lock): Concern => [
        tag('stale lock', 'warm'),
        [link(place(lock), hrefOf('packages', { file: lock.file })), 'does not match its manifest'],
      ]),
    ...conflicts.map(({ project, pins }): Concern => [
      tag('runtime conflict', 'warm'),
      [
        index.projectLink(project),
        lines(pins.map((pin) => [pin.name, code(pin.version), place(pin)])),
      ],
    ]),
    ...(all.length > 0
      ? [[unknown, lines([...new Set(all)].map((one) => link(one, hrefOf('unknown'))))] as const]
      : []),
    ...vulnerabilities.warnings.map((warning): Concern => [tag('warning'), warning]),
  ];
}

function figuresOf({ data, packages }: Index): Block {
  const { vulnerabilities: found } = data;
  const main = packages.filter(({ copies }) => copies.some(({ role }) => role === 'main'));
  const flaws = flawCount(found.flaws);
  const isKnown =
    flaws > 0 || (found.checked.length > 0 && found.doubts.length + data.doubts.length === 0);
  return {
    kind: 'figures',
    figures: [
      [
        'Projects',
        data.projects.filter(({ role }) => role === 'main').length,
        hrefOf('projects', { role: 'main' }),
      ],
      ['Packages', main.length, hrefOf('packages', { role: 'main' })],
      ['Vulnerabilities', isKnown ? flaws : 'Not known', hrefOf('vulnerabilities')],
      ['CI jobs', data.pipelines.flatMap(({ jobs }) => jobs).length, hrefOf('ci')],
      [
        'Dockerfiles',
        data.deployed.filter(({ kind }) => kind === 'Dockerfile').length,
        hrefOf('deployment', { kind: 'Dockerfile' }),
      ],
      ['Owners', data.owners.length, hrefOf('owners')],
    ],
  };
}

function resultsOf(index: Index, typed: string): View {
  const { data } = index;
  const projects = searchProjects(data.projects, typed);
  const packages = searchPackages(index, index.packages, typed);
  const flaws = searchFlaws(data.vulnerabilities.flaws, typed);
  const query = queryOf(typed);
  const isProjectFirst = query.range === undefined && fitsAsWell(projects[0], packages[0], query);
  const ofProjects = {
    table: projectsTable(index, projects, {}),
    best: projects[0] && hrefOf('project', { id: projects[0].id }),
  };
  const ofPackages = {
    table: packagesTable(index, packages, {
      empty: projects.length + flaws.length === 0 && noPackageIn(index),
    }),
    best: packages[0] && packageHref(packages[0]),
  };
  const lists = [
    ...(isProjectFirst ? [ofProjects, ofPackages] : [ofPackages, ofProjects]),
    {
      table: flawsTable('Vulnerabilities', flaws),
      best: flaws[0] && hrefOf('vulnerability', { id: flaws[0].id }),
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

export function overviewView(index: Index, { q }: Params): View {
  if (q?.trim()) return resultsOf(index, q);
  const { data } = index;
  const shares = data.languages.map(({ name, bytes, files, lines: count }) => ({
    name,
    size: bytes,
    note: `${counted(files, 'file')}, ${counted(count, 'line')}`,
    href: hrefOf('projects', { language: name }),
  }));
  const worst = data.vulnerabilities.flaws.filter(isCertain);
  return {
    title: 'Overview',
    blocks: [
      table(
        'Needs attention',
        concernsOf(index),
        { What: ([what]) => what, Detail: ([, detail]) => detail },
        { empty: 'Nothing: no known vulnerability, stale lock or runtime conflict, and no gap.' },
      ),
      figuresOf(index),
      flawsTable('The worst vulnerabilities', worst, { first: SHOWN_FLAWS }),
      { kind: 'shares', title: 'Languages', shares },
      projectsTable(
        index,
        data.projects.filter(({ role }) => role === 'main'),
        { first: 15 },
      ),
    ],
  };
}

export function unknownView({ data }: Index): View {
  const doubts = doubtsIn(data);
  return {
    title: 'Not known',
    lead:
      doubts.length > 0
        ? 'Here, finding nothing proves nothing.'
        : 'All that bears on this page was read.',
    blocks: [
      doubtsTable(doubts, 'What this page may lack'),
      table('Warnings', data.warnings, {
        Warning: ({ message }) => message,
        Where: ({ file, line }) => file !== undefined && place({ file, line }),
      }),
    ],
  };
}
