import { at, entriesOf, itemsOf, keysOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { yamlFormat } from '../format';
import { pinsOf, type JobDraft, type Pin } from '../job';
import { cellsOf, type Cell } from '../matrix';
import { allTextsIn, flattened, shortOrLong, valuesOf, writtenIn, type Written } from '../written';

const SETUP_ACTION = /\/setup-|-setup\b|toolchain/;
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

function toDraft(name: string, job: Node, inherited: readonly string[]): JobDraft {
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
  };
}

export const githubActions = yamlFormat('github_actions', (root) => {
  const [on, env, jobs] = [at(root, 'on'), at(root, 'env'), at(root, 'jobs')];
  if (!on && !jobs) return null;
  const inherited = [...keysOf(env), ...namesInExpressions(env)];
  return {
    name: textOf(at(root, 'name')) ?? null,
    triggers: [...textsOf(on), ...keysOf(on)],
    jobs: entriesOf(jobs).map(([name, job]) => toDraft(name, job, inherited)),
  };
});
