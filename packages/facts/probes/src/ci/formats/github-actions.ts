import { at, entriesOf, itemsOf, keysOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { yamlFormat } from '../format';
import { pinsOf, type JobDraft, type Pin } from '../job';
import { cellsOf, type Cell } from '../matrix';
import { allTextsIn, flattened, shortOrLong, valuesOf, writtenIn, type Written } from '../written';

const SETUP_ACTION = /\/setup-|-setup\b|toolchain/;
const PINNED_TO_COMMIT = /@[\da-f]{40}$/i;
/** `# v4.1.0`, `# 4.1`, `# tag=v4`, `# pin@v4` or `# ratchet:actions/cache@v4`. A bare `# 2` may be anything. */
const VERSION_COMMENT =
  /^[^#]*\s#\s*(?:tag=|pin ?@|ratchet:[^\s@]+@)?((?:v\d+|\d+\.\d+)(?:\.\d+)*(?:-[\w.]+)?)(?:\s|$)/;
const RUNTIMES = ['node', 'python', 'go', 'java', 'ruby', 'dotnet', 'php', 'bun', 'deno'];

function closesItsExpressions(line: string): boolean {
  return line.split('${{').length === line.split('}}').length;
}

/** Several versions may be given, one on each line of a block. An expression may span lines too. */
function versionsIn(node: Node | undefined): Written[] {
  return writtenIn(node).flatMap(({ text, line }) =>
    text.includes('\n') && text.split('\n').every(closesItsExpressions)
      ? text.split('\n').map((one, index) => ({ text: one.trim(), line: line + 1 + index }))
      : [{ text: text.trim(), line }],
  );
}

function pinsIn(step: Node): Pin[] {
  const [uses] = writtenIn(at(step, 'uses'));
  if (!uses || !SETUP_ACTION.test(uses.text)) return [];
  const input = (name: string): Written[] => versionsIn(at(step, 'with', name));
  if (!/rust|actions-rs/.test(uses.text))
    return RUNTIMES.flatMap((runtime) => pinsOf(runtime, input(`${runtime}-version`)));
  // This action has a branch for each toolchain.
  const branch = /^dtolnay\/rust-toolchain@(\d+\.[\d.]+|stable|beta|nightly)$/.exec(uses.text)?.[1];
  const given = [...input('toolchain'), ...input('rust-version')];
  return pinsOf('rust', given.length === 0 && branch ? [{ ...uses, text: branch }] : given);
}

function unpinnedIn(step: Node): NonNullable<JobDraft['unpinned']> {
  const name = /\/setup-(\w+)@/.exec(textOf(at(step, 'uses')) ?? '')?.[1];
  if (name === undefined || !RUNTIMES.includes(name)) return [];
  if (versionsIn(at(step, 'with', `${name}-version`)).some(({ text }) => text !== '')) return [];
  return [{ name, written: textOf(at(step, 'with', `${name}-version-file`)) ?? '' }];
}

/** A commit says nothing of its version, so people and update bots write that in a comment beside it. */
function claimsIn(step: Node, lines: readonly string[]): NonNullable<JobDraft['claimedVersions']> {
  const [uses] = writtenIn(at(step, 'uses'));
  if (!uses || !PINNED_TO_COMMIT.test(uses.text)) return [];
  const [, after = ''] = (lines[uses.line - 1] ?? '').split(uses.text);
  const version = VERSION_COMMENT.exec(after)?.[1];
  return version === undefined ? [] : [{ uses: uses.text, version }];
}

function matrixOf(matrix: Node | undefined): Cell[] {
  const own = cellsOf(matrix).filter(({ axis }) => !/^(?:include|exclude)(?:\.|$)/.test(axis));
  return [...own, ...itemsOf(at(matrix, 'include')).flatMap((entry) => cellsOf(entry))];
}

function namesInExpressions(node: Node | undefined): string[] {
  const conditions = [node, ...itemsOf(at(node, 'steps'))].flatMap((one) => textsOf(at(one, 'if')));
  const expressions = allTextsIn(node).flatMap((text) =>
    text
      .split('${{')
      .slice(1)
      .map((rest) => rest.split('}}', 1).join('')),
  );
  return [...conditions, ...expressions].flatMap((expression) =>
    Array.from(
      expression.matchAll(/(?<![\w.'/-])(?:secrets|vars|env)(?:\.|\[')([\w-]+)/g),
      ([, name = '']) => name,
    ),
  );
}

function toDraft(
  name: string,
  job: Node,
  inherited: readonly string[],
  lines: readonly string[],
): JobDraft {
  const steps = flattened(at(job, 'steps'));
  const services = valuesOf(at(job, 'services'));
  const holders = [job, at(job, 'container'), ...services, ...steps];
  return {
    name,
    line: job.line,
    commands: steps.flatMap((step) => textsOf(at(step, 'run'))),
    uses: [job, ...steps].flatMap((step) => textsOf(at(step, 'uses'))),
    images: shortOrLong(at(job, 'container'), 'image'),
    services: services.flatMap((service) => shortOrLong(service, 'image')),
    needs: textsOf(at(job, 'needs')),
    matrix: matrixOf(at(job, 'strategy', 'matrix')),
    envNames: [
      ...inherited,
      ...holders.flatMap((one) => keysOf(at(one, 'env'))),
      ...namesInExpressions(job),
    ],
    pins: steps.flatMap(pinsIn),
    unpinned: steps.flatMap(unpinnedIn),
    claimedVersions: [job, ...steps].flatMap((step) => claimsIn(step, lines)),
  };
}

export const githubActions = yamlFormat('github_actions', (root, text) => {
  const on = at(root, 'on');
  const env = at(root, 'env');
  const jobs = at(root, 'jobs');
  if (!on && !jobs) return null;
  const lines = text.split('\n');
  const inherited = [...keysOf(env), ...namesInExpressions(env)];
  return {
    name: textOf(at(root, 'name')) ?? null,
    triggers: [...textsOf(on), ...keysOf(on)],
    jobs: entriesOf(jobs).map(([name, job]) => toDraft(name, job, inherited, lines)),
  };
});
