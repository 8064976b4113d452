import { hrefOf, type Params } from '../../route';
import { code, counted, lines, link, place, table, tag } from '../../view';
import type { Block, Cell, View } from '../../view';
import { flawsFigure, isCertain, tallyOf } from '../flaw-counts';
import { doubtsIn, doubtsTable, flawsTable, noFlawIn } from '../vulnerabilities';
import type { Index } from './index';
import { projectsTable } from './projects';
import { resultsOf } from './results';
import { isHidden, uncheckedAmong } from './unknown';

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
      ? [[unknown, [noFlawIn(vulnerabilities), uncheckedAmong(index.data.copies)]] as const]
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
  const projects = data.projects.filter(({ role }) => role === 'main');
  const main = packages.filter(({ copies }) => copies.some(({ role }) => role === 'main'));
  const jobs = data.pipelines.flatMap((pipeline) => pipeline.jobs);
  const dockerfiles = data.deployed.filter(({ kind }) => kind === 'Dockerfile');
  const shown = (topic: string, count: number, href: string): [number | string, string] =>
    count === 0 && isHidden(data, topic) ? ['Not known', hrefOf('unknown')] : [count, href];
  return {
    kind: 'figures',
    figures: [
      ['Projects', ...shown('projects', projects.length, hrefOf('projects', { role: 'main' }))],
      ['Packages', ...shown('packages', main.length, hrefOf('packages', { role: 'main' }))],
      flawsFigure(found, found.doubts.length + data.doubts.length === 0),
      ['CI jobs', ...shown('ci', jobs.length, hrefOf('ci'))],
      ['Dockerfiles', dockerfiles.length, hrefOf('deployment', { kind: 'Dockerfile' })],
      ['Owners', ...shown('owners', data.owners.length, hrefOf('owners'))],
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
