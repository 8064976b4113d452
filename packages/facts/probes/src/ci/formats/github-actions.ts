import { ok } from '@codegenie/errors';
import { at, entriesOf, itemsOf, keysOf, parseYaml, textOf, textsOf } from '@codegenie/parsers';
import type { Node } from '@codegenie/parsers';
import { readEach, textReader } from '@codegenie/probe-kit';
import type { Format, PipelineDraft } from '../format';
import { withEnvironment } from '../github/environment';
import { localActionsIn, type Action } from '../github/local-actions';
import { namesInExpressions, stepsIn, toStep, type Step } from '../github/steps';
import { ACTION_FILES } from '../inputs';
import type { JobDraft } from '../job';
import { cellsOf, type Cell } from '../matrix';
import { shortOrLong, valuesOf } from '../written';

type Job = JobDraft & { steps: Step[] };
type Workflow = Omit<PipelineDraft, 'jobs'> & { jobs: Job[] };

function matrixOf(matrix: Node | undefined): Cell[] {
  const own = cellsOf(matrix).filter(({ axis }) => !/^(?:include|exclude)(?:\.|$)/.test(axis));
  return [...own, ...itemsOf(at(matrix, 'include')).flatMap((entry) => cellsOf(entry))];
}

function defaultFolderOf(holder: Node | undefined): string | undefined {
  return textOf(at(holder, 'defaults', 'run', 'working-directory'));
}

function toJob(
  name: string,
  job: Node,
  inherited: readonly string[],
  lines: readonly string[],
  workflow: Node,
): Job {
  const folder = defaultFolderOf(job) ?? defaultFolderOf(workflow);
  function stepOf(node: Node): Step {
    const step = toStep(node, lines, folder);
    return { ...step, pins: step.pins.flatMap((pin) => withEnvironment(pin, node, job, workflow)) };
  }
  const services = valuesOf(at(job, 'services'));
  return {
    name,
    line: job.line,
    images: shortOrLong(at(job, 'container'), 'image'),
    services: services.flatMap((service) => shortOrLong(service, 'image')),
    needs: textsOf(at(job, 'needs')),
    matrix: matrixOf(at(job, 'strategy', 'matrix')),
    envNames: [
      ...inherited,
      ...[at(job, 'container'), ...services].flatMap((one) => keysOf(at(one, 'env'))),
      ...namesInExpressions(job),
    ],
    // A job that calls a workflow has `uses`, as a step does.
    steps: [
      { ...toStep(job, lines), pins: [], unpinned: [] },
      ...stepsIn(at(job, 'steps')).map(stepOf),
    ],
  };
}

const workflowFile = textReader<Workflow | null>('github_actions', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  const on = at(parsed.value, 'on');
  const env = at(parsed.value, 'env');
  const jobs = at(parsed.value, 'jobs');
  if (!on && !jobs) return ok(null);
  const lines = text.split('\n');
  const inherited = [...keysOf(env), ...namesInExpressions(env)];
  return ok({
    name: textOf(at(parsed.value, 'name')) ?? null,
    triggers: [...textsOf(on), ...keysOf(on)],
    jobs: entriesOf(jobs).map(([name, job]) => toJob(name, job, inherited, lines, parsed.value)),
  });
});

function withSteps(job: JobDraft, steps: readonly Step[]): JobDraft {
  const claims = steps.flatMap((step) => step.claimedVersions);
  return {
    ...job,
    commands: steps.flatMap((step) => step.commands),
    runIn: steps.flatMap(({ commands, folder }) => commands.map(() => folder)),
    uses: steps.flatMap((step) => step.uses),
    envNames: [...(job.envNames ?? []), ...steps.flatMap((step) => step.envNames)],
    pins: steps.flatMap((step) => step.pins),
    unpinned: steps.flatMap((step) => step.unpinned),
    claimedVersions: [...new Map(claims.map((one) => [JSON.stringify(one), one])).values()],
  };
}

/** An action that only other repositories run sets up nothing here, but it does depend on what it uses. */
function published({ name, line, steps }: Action): PipelineDraft | null {
  const { uses = [], claimedVersions } = withSteps({ name: 'runs', line }, steps);
  if (uses.length === 0) return null;
  return { name, triggers: [], jobs: [{ name: 'runs', line, uses, claimedVersions }] };
}

export const githubActions: Format = {
  provider: 'github_actions',
  async read(files, paths, warnings) {
    const actions = localActionsIn(files, warnings);
    const pipelines = new Map<string, PipelineDraft | null>();
    for (const [file, workflow] of await readEach(files, paths, workflowFile, warnings)) {
      const jobs: JobDraft[] = [];
      for (const job of workflow?.jobs ?? [])
        jobs.push(withSteps(job, await actions.expand(job.steps)));
      pipelines.set(file, workflow && { ...workflow, jobs });
    }
    for (const file of files.list(...ACTION_FILES)) {
      const action =
        actions.known.has(file) || pipelines.has(file) ? undefined : await actions.read(file);
      if (action) pipelines.set(file, published(action));
    }
    return pipelines;
  },
};
