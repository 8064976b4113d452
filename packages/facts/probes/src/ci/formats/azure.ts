import { at, entriesOf, itemsOf, keysOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { yamlFormat } from '../format';
import { pinsOf, variablesIn, type JobDraft, type Pin } from '../job';
import { cellsOf } from '../matrix';
import { shortOrLong, valuesOf, writtenIn, type Written } from '../written';

const SCRIPT_KEYS = ['script', 'bash', 'pwsh', 'powershell'];

const TOOL_TASKS = new Map([
  ['nodetool', 'node'],
  ['usenode', 'node'],
  ['usepythonversion', 'python'],
  ['gotool', 'go'],
  ['userubyversion', 'ruby'],
  ['usedotnet', 'dotnet'],
  ['javatoolinstaller', 'java'],
]);

/** A list's items, with those below `${{ if … }}` and `${{ each … }}`. */
function inserted(list: Node | undefined): Node[] {
  return itemsOf(list).flatMap((item) => {
    const [key, value] = entriesOf(item)[0] ?? [];
    return key?.startsWith('${{') && value?.kind === 'list' ? inserted(value) : [item];
  });
}

/** A deployment keeps its steps in the hooks of its strategy. */
function stepsOf(job: Node): Node[] {
  const hooks = valuesOf(at(job, 'strategy')).flatMap(valuesOf);
  return [
    job,
    ...hooks.flatMap((hook) => [hook, at(hook, 'failure'), at(hook, 'success')]),
  ].flatMap((holder) => inserted(at(holder, 'steps')));
}

function commandsOf(step: Node): string[] {
  const inputs = at(step, 'inputs');
  return [
    ...SCRIPT_KEYS.map((key) => at(step, key)),
    at(inputs, 'script'),
    at(inputs, 'inlineScript'),
  ].flatMap(textsOf);
}

function pinsIn(step: Node): Pin[] {
  const runtime = TOOL_TASKS.get(textOf(at(step, 'task'))?.split('@')[0]?.toLowerCase() ?? '');
  const version = at(step, 'inputs', 'versionSpec') ?? at(step, 'inputs', 'version');
  return runtime ? pinsOf(runtime, writtenIn(version)) : [];
}

/** A container is named by its image, or by its alias among the resources. */
function imagesOf(container: Node | undefined, root: Node): Written[] {
  const resources = itemsOf(at(root, 'resources', 'containers'));
  return shortOrLong(container, 'image').flatMap((written) => {
    const resource = resources.find((one) => textOf(at(one, 'container')) === written.text);
    return resource ? writtenIn(at(resource, 'image')) : [written];
  });
}

function variablesOf(holder: Node | undefined): string[] {
  const variables = at(holder, 'variables');
  const listed = inserted(variables).flatMap((one) => textsOf(at(one, 'name')));
  return [...keysOf(variables), ...listed];
}

function toDraft(job: Node, stage: Node | undefined, root: Node): JobDraft {
  const steps = stepsOf(job);
  const commands = steps.flatMap(commandsOf);
  const template = at(job, 'template') ?? at(job, 'extends', 'template');
  const names = [
    ...[root, stage, job].flatMap(variablesOf),
    ...steps.flatMap((step) => keysOf(at(step, 'env'))),
  ];
  return {
    // Azure calls a job without a name `Job`.
    name: textOf(at(job, 'job') ?? at(job, 'deployment') ?? template) ?? 'Job',
    line: (job === root ? (at(job, 'steps') ?? template ?? job) : job).line,
    commands,
    uses: [template, ...steps.map((step) => at(step, 'task') ?? at(step, 'template'))].flatMap(
      textsOf,
    ),
    images: imagesOf(at(job, 'container'), root),
    services: valuesOf(at(job, 'services')).flatMap((service) => imagesOf(service, root)),
    needs: textsOf(at(job, 'dependsOn')),
    matrix: valuesOf(at(job, 'strategy', 'matrix')).flatMap((leg) => cellsOf(leg)),
    envNames: [...names.filter((name) => !name.startsWith('${{')), ...variablesIn(commands)],
    pins: steps.flatMap(pinsIn),
  };
}

/** Pushes and pull requests start a pipeline unless it says `none`. A template starts with nothing. */
function triggersOf(root: Node): string[] {
  const written = ['trigger', 'pr', 'schedules'].filter((key) => at(root, key));
  if (written.length === 0 && at(root, 'parameters')) return [];
  const isOn = (key: string): boolean => !/^(?:none|false)$/.test(textOf(at(root, key)) ?? '');
  return [
    ...(isOn('trigger') ? ['push'] : []),
    ...(isOn('pr') ? ['pull_request'] : []),
    ...(written.includes('schedules') ? ['schedule'] : []),
    ...(itemsOf(at(root, 'resources', 'pipelines')).some((one) => at(one, 'trigger'))
      ? ['pipeline']
      : []),
  ];
}

export const azure = yamlFormat('azure', (root) => {
  const holders = [root, at(root, 'extends', 'parameters')];
  const stages = [...holders, ...holders.flatMap((holder) => inserted(at(holder, 'stages')))];
  const jobs = stages.flatMap((stage) => {
    const isJob = ['steps', 'template', 'extends'].some((key) => at(stage, key));
    const found = [...(stage && isJob ? [stage] : []), ...inserted(at(stage, 'jobs'))];
    return found.filter(({ kind }) => kind === 'map').map((job) => toDraft(job, stage, root));
  });
  // Its `name` is the pattern of run numbers.
  return jobs.length > 0 ? { name: null, triggers: triggersOf(root), jobs } : null;
});
