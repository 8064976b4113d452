import { ACTIONS, type AdvisoryStore, type Described } from '@codegenie/advisories';
import { factsOf, gapsFor, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { CodegenieError } from '@codegenie/errors';
import type { Context, Description } from '../catalog/define-answer';
import { folderInWorkTree } from '../outside';
import { inevitableIn, type VulnsAnswer } from '../vulns/answer';
import { coverageOf, updateCommand } from '../vulns/coverage';
import { describeOne, describeVulns } from '../vulns/describe';
import { isCalled } from '../vulns/exceptions';
import { judge, type Judged, type Matched } from '../vulns/judge';
import { vulnsMarkdown } from '../vulns/markdown';
import { openVexOf } from '../vulns/openvex';
import { policyOf } from '../vulns/policy';
import { leftOutOf, sarifOf } from '../vulns/sarif';
import { findingsOf } from '../vulns/scan';
import { broughtIn } from '../vulns/since';
import type { Subject } from '../vulns/subject';
import { subjectsOf } from '../vulns/subjects';
import { unlistedGaps } from '../vulns/unlisted';

interface Input {
  readonly id?: string;
  readonly since?: string;
  readonly all?: boolean;
  readonly format?: 'text' | 'markdown' | 'sarif' | 'openvex';
  readonly toolVersion?: string;
  readonly time?: Date;
}

const ID = /^[a-z][\w.]*-[\w.:-]+$/i;
const NOTHING: Judged = { matched: [], gaps: [], warnings: [] };

function checkId(id: string | undefined): void {
  if (id === undefined || ID.test(id)) return;
  throw new CodegenieError(
    'BAD_USAGE',
    `"${id}" is not the id of an advisory`,
    'give one such as CVE-2021-23337; for a folder use -C, and for a package "codegenie why"',
  );
}

function isAboutActions(advisory: Described | undefined): boolean {
  return advisory?.packages.some(({ ecosystem }) => ecosystem === ACTIONS) ?? true;
}

/** What could not be seen of the repository. A known flaw narrows it to its own packages. */
function unseenIn(knowledge: Knowledge, all: boolean, advisory: Described | undefined): Gap[] {
  const ecosystems = advisory?.packages.map(({ ecosystem }) => ecosystem);
  const packages = advisory?.packages.map(({ name }) => name);
  const workflows = gapsFor(knowledge, { topics: ['ci'], all }).filter(
    ({ file }) => file.includes('.github/') && isAboutActions(advisory),
  );
  const topics = ['packages', 'versions'] as const;
  return [...new Set([...gapsFor(knowledge, { topics, all, ecosystems, packages }), ...workflows])];
}

function unknownId(folder: string | undefined): Gap {
  return {
    kind: 'no_advisories',
    message: 'what that id is about: no advisory in the store has it',
    remedy: `check the id, or run ${updateCommand(folder)}`,
    hides: ['packages'],
    role: 'main',
    file: '.',
  };
}

function verdictOf(answer: Omit<VulnsAnswer, 'verdict'>): VulnsAnswer['verdict'] {
  const { findings, possible, gaps, advisory } = answer;
  const ignored = advisory === undefined ? [] : answer.ignored;
  const certain = ignored.filter(({ match }) => match === 'affected' || match === 'whole_range');
  if (findings.length + inevitableIn(answer).length + certain.length > 0) return 'yes';
  return possible.length + ignored.length + gaps.length > 0 ? 'not_known' : 'no';
}

/** For facts that were already collected. */
export async function vulnsIn(
  known: Awaited<ReturnType<Context['know']>>,
  store: AdvisoryStore | undefined,
  context: Context,
  { id, since, all = false, time: now = new Date() }: Input,
): Promise<VulnsAnswer> {
  const base = since === undefined ? undefined : await context.mergeBase(since, 'HEAD');
  const policy = await policyOf(known);
  const advisory = id === undefined ? undefined : store?.describe(id);
  const isWanted =
    id === undefined ? undefined : (hit: Matched['hit']): boolean => isCalled(hit, id);
  const judgeAll = async (subjects: readonly Subject[]): Promise<Judged> =>
    store ? judge(subjects, store, { ...policy, now, isWanted }) : NOTHING;
  const judgeIn = (knowledge: Knowledge): Promise<Judged> =>
    judgeAll(subjectsOf(knowledge, policy));
  const isShown = ({ role }: { role: string }): boolean => all || role === 'main';

  const judged = await judgeIn(known);
  const probes = ['build_system', 'ci', 'dependencies', 'gaps'];
  const before = base && store && (await judgeIn(await context.know({ ref: base, probes })));
  const matched = before ? broughtIn(before.matched, judged.matched) : judged.matched;
  const shown = matched.filter(({ subject }) => isShown(subject));

  const folder = context.advisoriesFolder;
  const coverage = coverageOf(subjectsOf(known, policy).filter(isShown), store, { now, folder });
  const root = factsOf(known, 'build_system').projects.find(
    ({ path, name }) => path === '.' && name,
  );
  const unseen = unseenIn(known, all, advisory);
  // With `--since`, what was there before is no news, and nothing says when these came.
  const unlisted = store && base === undefined ? await unlistedGaps(known, advisory, judgeAll) : [];
  const explained = new Set(unseen.map(({ file }) => file));
  const gaps = [
    // A record lists all that it affects, so one that is about packages is about no action.
    ...coverage.gaps.filter(
      ({ ecosystems }) => isAboutActions(advisory) || !ecosystems?.includes(ACTIONS),
    ),
    ...(store && id !== undefined && !advisory ? [unknownId(folder)] : []),
    ...judged.gaps.filter(
      (gap) => isShown(gap) && (gap.kind === 'other_source' || !explained.has(gap.file)),
    ),
    ...unseen,
    ...unlisted.filter(({ file }) => !explained.has(file)),
  ];
  const answer = {
    ...(await findingsOf(context, known, store, shown)),
    in_other_roles: matched.filter((one) => one.isCertain && !isShown(one.subject)).length,
    ...(id !== undefined && { advisory: advisory ?? null }),
    ...(base !== undefined && { since: base }),
    checked: coverage.checked,
    project: { name: root?.name ?? null, folder: folderInWorkTree(known.root) },
    warnings: [...coverage.warnings, ...policy.warnings, ...judged.warnings],
    gaps: advisory?.withdrawn ? [] : gaps,
  };
  return { verdict: verdictOf(answer), ...answer };
}

export function ask(context: Context, input: Input): Promise<VulnsAnswer> {
  checkId(input.id);
  return context.withAdvisories(async (store) =>
    vulnsIn(await context.know(), store, context, input),
  );
}

/** JSON leaves some characters as they are that can steer a terminal. */
function documentOf(value: object): string {
  const escaped = (char: string): string =>
    `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7F-\x9F\u2028-\u202E\u2066-\u2069]/g, escaped)}\n`;
}

export function describe(answer: VulnsAnswer, input: Input): Description {
  const { id, format, toolVersion } = input;
  if (format === 'markdown') return vulnsMarkdown(answer, id);
  if (format === 'sarif') return documentOf(sarifOf(answer, toolVersion));
  if (format === 'openvex') return documentOf(openVexOf(answer, input));
  return id === undefined ? describeVulns(answer) : describeOne(answer, id);
}

export function notesOn(answer: VulnsAnswer, { format }: Input): string[] {
  const warnings = answer.warnings.map((warning) => `warning: ${warning}`);
  if (format === 'sarif') return [...warnings, ...leftOutOf(answer)];
  const isEmpty = answer.findings.length + answer.possible.length + answer.ignored.length === 0;
  const note = "warning: there is nothing to state, and OpenVEX's schema asks for one statement";
  return isEmpty ? [...warnings, note] : warnings;
}
