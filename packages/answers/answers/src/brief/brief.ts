import {
  factsOf,
  identityOf,
  notFound,
  projectFinder,
  type Gap,
  type Knowledge,
} from '@codegenie/answer-kit';
import { CodegenieError, nearest } from '@codegenie/errors';
import { groupedBy, sortedBy } from '@codegenie/probes/facts';
import { posix } from 'node:path';
import { code } from '../markdown';
import { BYTES_PER_TOKEN } from '../tokens';
import { gapLines, gapsOfBrief } from './gaps';
import type { Line } from './line';
import { linesOf } from './lines';

export interface BriefOptions {
  /** 2,000 by default. */
  readonly tokens?: number;
  /** A project's folder, or a path inside it. */
  readonly path?: string;
  /** For a block that is committed: without ranks, signatures, counts and line numbers. */
  readonly isStable?: boolean;
}

export type BriefAnswer = {
  readonly markdown: string;
  readonly estimated_tokens: number;
  readonly lines_left_out: number;
  /** All of them, also those for which the budget had no room. */
  readonly gaps?: readonly Gap[];
};

const DEFAULT_TOKENS = 2000;

function tokensIn(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function folderFor(knowledge: Knowledge, typed: string): string {
  const path = posix.normalize(typed).replace(/\/$/, '');
  const { projects } = factsOf(knowledge, 'build_system');
  if (path === '.' || projects.some((project) => project.path === path)) return path;
  const file = knowledge.files.find((one) => one === path || one.startsWith(`${path}/`));
  if (file !== undefined)
    return projectFinder(projects)(file === path ? path : `${path}/.`)[0]?.path ?? '.';
  throw notFound(
    'project at',
    typed,
    nearest(
      path,
      projects.map((project) => project.path),
    ),
    '"codegenie show build_system" lists them',
  );
}

function titleOf(knowledge: Knowledge, folder: string): string {
  const title = identityOf(knowledge, folder).name ?? (folder === '.' ? undefined : folder);
  return title === undefined ? 'This repository' : code(title.slice(0, 100));
}

function render(title: string, lines: readonly Line[], budget: number, isStable: boolean): string {
  // A written block sits in somebody's document, under its title.
  const level = isStable ? '##' : '#';
  const parts = [...groupedBy(lines, ({ heading }) => heading)].map(
    ([heading, same]) => `${level}# ${heading}\n\n${same.map(({ text }) => text).join('\n')}`,
  );
  return `${[`${level} ${title}`, ...parts, `From codegenie, within ${budget} tokens at ${BYTES_PER_TOKEN} bytes each.`].join('\n\n')}\n`;
}

/** Markdown for a coding agent that fits the budget, by dropping the least useful lines first. */
export function brief(
  knowledge: Knowledge,
  { tokens = DEFAULT_TOKENS, path = '.', isStable = false }: BriefOptions = {},
): BriefAnswer {
  const folder = folderFor(knowledge, path);
  const title = titleOf(knowledge, folder);
  const subject = { knowledge, folder, isStable };
  const gaps = gapsOfBrief(subject);
  const all = [...linesOf(subject), ...gapLines(gaps, isStable)];
  const byWorth = sortedBy(all, ({ cost }) => [cost]);
  const withBest = (count: number): string => {
    const kept = new Set(byWorth.slice(0, count));
    return render(
      title,
      all.filter((line) => kept.has(line)),
      tokens,
      isStable,
    );
  };
  if (tokensIn(withBest(0)) > tokens)
    throw new CodegenieError(
      'BAD_USAGE',
      `no brief fits in ${tokens} tokens`,
      'allow at least 100',
    );
  let fits = 0;
  let tooMany = all.length + 1;
  while (tooMany - fits > 1) {
    const middle = (fits + tooMany) >>> 1;
    if (tokensIn(withBest(middle)) <= tokens) fits = middle;
    else tooMany = middle;
  }
  const markdown = withBest(fits);
  return {
    markdown,
    estimated_tokens: tokensIn(markdown),
    lines_left_out: all.length - fits,
    gaps,
  };
}
