import { at, entriesOf, itemsOf, keysOf, textOf, type Node } from '@codegenie/parsers';
import { groupedBy } from '@codegenie/probe-kit';
import { yamlFormat } from '../format';
import { variablesIn, type JobDraft } from '../job';
import { cellsOf, type Cell } from '../matrix';
import { flattened, shortOrLong, textsIn, valuesOf, writtenIn } from '../written';

/** A step or a workflow's job: a name alone, or a name with its settings. */
type Call = { name: string; settings: Node | undefined; line: number };

function callsIn(list: Node | undefined): Call[] {
  return flattened(list).flatMap((item) => {
    const [name = textOf(item), settings] = entriesOf(item)[0] ?? [];
    return name === undefined ? [] : [{ name, settings, line: item.line }];
  });
}

/** With conditions opened, and each of the file's own commands where it is first called. */
function stepsOf(list: Node | undefined, root: Node): Call[] {
  const steps: Call[] = [];
  const opened = new Set<string>();
  const pending = callsIn(list).reverse();
  for (let step = pending.pop(); step; step = pending.pop()) {
    const command = opened.has(step.name) ? undefined : at(root, 'commands', step.name);
    if (command) opened.add(step.name);
    const holder = /^(?:when|unless)$/.test(step.name) ? step.settings : command;
    for (const inner of callsIn(at(holder, 'steps')).reverse()) pending.push(inner);
    steps.push(step);
  }
  return steps;
}

function namesIn(environment: Node | undefined): string[] {
  return flattened(environment).flatMap(keysOf);
}

/** The values that its callers give to a parameter, or else its default. */
function argumentsOf(definition: Node | undefined, callers: readonly (Node | undefined)[]): Cell[] {
  return entriesOf(at(definition, 'parameters')).flatMap(([axis, parameter]) =>
    callers
      .flatMap((caller) =>
        writtenIn(
          at(caller, 'matrix', 'parameters', axis) ?? at(caller, axis) ?? at(parameter, 'default'),
        ),
      )
      .map((value) => ({ ...value, axis })),
  );
}

function toDraft(
  { name, settings: job, line }: Call,
  calls: readonly Call[],
  root: Node,
): JobDraft {
  const callers = calls.length > 0 ? calls.map(({ settings }) => settings) : [undefined];
  const [executorName = ''] = textsIn(shortOrLong(at(job, 'executor'), 'name'));
  const executor = at(root, 'executors', executorName);
  const docker = itemsOf(at(job, 'docker') ?? at(executor, 'docker'));
  const steps = stepsOf(at(job, 'steps'), root);
  const runs = steps
    .filter((step) => /^(?:run|deploy)$/.test(step.name))
    .map(({ settings }) => settings);
  const commands = textsIn(runs.flatMap((run) => shortOrLong(run, 'command')));
  const orbs = [name, executorName, ...steps.map((step) => step.name)].filter((one) =>
    one.includes('/'),
  );
  return {
    name,
    line,
    commands,
    uses: orbs.map((one) => textOf(at(root, 'orbs', one.split('/', 1).join(''))) ?? one),
    images: writtenIn(at(docker[0], 'image')),
    parameters: [...argumentsOf(executor, [at(job, 'executor')]), ...argumentsOf(job, callers)],
    services: docker.slice(1).flatMap((one) => writtenIn(at(one, 'image'))),
    needs: callers.flatMap((caller) => callsIn(at(caller, 'requires')).map((one) => one.name)),
    matrix: callers.flatMap((caller) => cellsOf(at(caller, 'matrix', 'parameters'))),
    envNames: [
      ...[job, executor, ...docker, ...runs].flatMap((one) => namesIn(at(one, 'environment'))),
      ...variablesIn(commands),
    ],
  };
}

export const circleci = yamlFormat('circleci', (root) => {
  if (!at(root, 'jobs') && !at(root, 'workflows')) return null;
  const workflows = valuesOf(at(root, 'workflows')).filter(({ kind }) => kind === 'map');
  const calls = groupedBy(
    workflows.flatMap((workflow) => callsIn(at(workflow, 'jobs'))),
    ({ name }) => name,
  );
  const own = entriesOf(at(root, 'jobs')).map(([name, settings]) => ({
    name,
    settings,
    line: settings.line,
  }));
  // Approvals and the jobs of orbs appear only in workflows.
  const others = Array.from(calls.values(), ([first]) => ({
    ...first,
    settings: undefined,
  })).filter(({ name }) => !at(root, 'jobs', name));
  const triggers = (workflows.length > 0 ? workflows : [undefined]).flatMap((workflow) =>
    at(workflow, 'triggers') ? itemsOf(at(workflow, 'triggers')).flatMap(keysOf) : ['push'],
  );
  return {
    name: null,
    triggers,
    jobs: [...own, ...others].map((job) => toDraft(job, calls.get(job.name) ?? [], root)),
  };
});
