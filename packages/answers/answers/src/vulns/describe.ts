import type { Match } from '@codegenie/advisories';
import { cite, describeGaps, section, type Section } from '@codegenie/answer-kit';
import type { VulnsAnswer } from './answer';
import { isUrgent, type Finding } from './finding';
import { footnotesOf, headlineOf, replyOf } from './summary';
import {
  actionOf,
  flawCount,
  gravityOf,
  heldBy,
  idsOf,
  listed,
  nearestIn,
  placeOf,
  upgradesFor,
  type Upgrade,
} from './upgrades';

/** One screen. What one list does not use, the next may. */
const SCREEN_ROWS = 10;
const LEAST_ROWS = 2;
/** In a longer list, a row names only its worst advisory, so that it fits on a line. */
const SHORT_LIST = 5;
const SHOWN_PLACES = 8;

export const DOUBTS: Readonly<Record<Match, string>> = {
  affected: 'affected',
  whole_range: 'all of the range is affected',
  part_of_range: 'part of the range is affected',
  unknown_version: 'its version is not known',
  unclear_advisory: 'the advisory’s versions cannot be read',
};

function rowOf(upgrade: Upgrade, ids: number | undefined): string[] {
  const place = placeOf(nearestIn(upgrade));
  return [gravityOf(upgrade[0]), actionOf(upgrade), idsOf(upgrade, String, ids), place];
}

function possibleRowOf(upgrade: Upgrade): string[] {
  const [first] = upgrade;
  const doubt = DOUBTS[upgrade.find(({ match }) => match === 'whole_range')?.match ?? first.match];
  return [gravityOf(first), actionOf(upgrade), idsOf(upgrade), `${doubt}, ${cite(first)}`];
}

function closing(answer: VulnsAnswer, more: readonly string[] = []): Section[] {
  const lines = [
    ...footnotesOf(answer),
    ...answer.warnings.map((warning) => `Warning: ${warning}.`),
    ...more,
  ];
  return [
    ...describeGaps(answer.gaps),
    ...section(
      '',
      lines.map((line) => [line]),
    ),
  ];
}

export function describeVulns(answer: VulnsAnswer): Section[] {
  const isLater = ([worst]: Upgrade): boolean => worst.reach === 'dev' && !isUrgent(worst);
  const upgrades = upgradesFor(answer.findings);
  const ids = upgrades.length > SHORT_LIST ? 1 : undefined;
  const first = upgrades.filter((one) => !isLater(one)).map((one) => rowOf(one, ids));
  const later = upgrades.filter(isLater).map((one) => rowOf(one, ids));
  const possible = upgradesFor(answer.possible).map(possibleRowOf);
  const roomAfter = (used: number): number => Math.max(LEAST_ROWS, SCREEN_ROWS - used);
  const next = ['"codegenie vulns <id>" explains one, and "codegenie-fix" plans the upgrades.'];
  return [
    { title: headlineOf(answer), rows: first, limit: SCREEN_ROWS - LEAST_ROWS },
    ...section('In development only', later, roomAfter(first.length)),
    ...section(
      `Possible (${flawCount(answer.possible)})`,
      possible,
      roomAfter(first.length + later.length),
    ),
    ...closing(answer, upgrades.length > 0 ? next : []),
  ];
}

function detailsOf(finding: Finding): Section {
  const { package: subject, match, reach, evidence, chain, exception, fixed_in: fix } = finding;
  const rows = [
    match === 'affected' ? [] : ['possible', DOUBTS[match]],
    exception ? ['ignored', `${exception.reason ?? 'with no reason'} (${cite(exception)})`] : [],
    ['fix', finding.kind === 'malware' ? 'remove it' : (fix ?? 'none is known')],
    ['reach', evidence ? `${reach}: ${evidence.name} (${cite(evidence)})` : reach],
    chain ? ['chain', `${[chain.project, ...chain.packages].join(' → ')} (${cite(chain)})`] : [],
  ];
  return {
    title: `${subject.name} ${heldBy(finding)} (${cite(finding)})`,
    rows: rows.filter((row) => row.length > 0),
  };
}

export function describeOne(answer: VulnsAnswer, id: string): Section[] {
  const { advisory } = answer;
  const all = [...answer.findings, ...answer.ignored, ...answer.possible];
  const flaw = all[0] ?? advisory;
  const facts = flaw && [
    ['summary', flaw.summary],
    ['severity', flaw.score === null ? flaw.severity : `${flaw.severity}, CVSS ${flaw.score}`],
    [
      'exploited',
      flaw.known_exploited === null
        ? 'not known'
        : flaw.known_exploited
          ? 'yes, says CISA'
          : 'not in CISA’s list',
    ],
    ['EPSS', flaw.epss === null ? null : String(flaw.epss)],
    ['ids', listed([flaw.id, ...flaw.aliases], String, SHORT_LIST)],
    [
      'affects',
      all.length > 0
        ? null
        : listed(advisory?.packages.map(({ name }) => name) ?? [], String, SHORT_LIST),
    ],
    ['more', flaw.url],
  ];
  const rest = all.length - SHOWN_PLACES;
  return [
    {
      title: replyOf(answer, id),
      rows: (facts ?? []).flatMap(([name, value]) => (name && value ? [[name, value]] : [])),
    },
    ...all.slice(0, SHOWN_PLACES).map(detailsOf),
    ...section(
      'Also',
      all.slice(SHOWN_PLACES).map((one) => [`${one.package.name} ${heldBy(one)}`, cite(one)]),
      Math.min(rest, SHOWN_PLACES),
    ),
    ...closing({ ...answer, ignored: [] }),
  ];
}
