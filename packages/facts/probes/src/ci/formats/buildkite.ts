import {
  at,
  entriesOf,
  itemsOf,
  keysOf,
  oneOrMany,
  textOf,
  textsOf,
  type Node,
} from '@codegenie/parsers';
import { yamlFormat } from '../format';
import { variablesIn, type JobDraft } from '../job';
import { cellsOf, type Cell } from '../matrix';
import { flattened, shortOrLong, textsIn, writtenIn } from '../written';

const WORK = ['command', 'commands', 'plugins', 'trigger'];

function matrixOf(matrix: Node | undefined): Cell[] {
  const added = itemsOf(at(matrix, 'adjustments')).filter((one) => !at(one, 'skip'));
  return [at(matrix, 'setup') ?? matrix, ...added.map((one) => at(one, 'with'))].flatMap((axes) => [
    ...cellsOf(axes),
    ...writtenIn(axes).map((value) => ({ ...value, axis: 'matrix' })),
  ]);
}

function toDraft(step: Node, parents: readonly Node[]): JobDraft {
  const commands = flattened(at(step, 'command') ?? at(step, 'commands')).flatMap(textsOf);
  const plugins = oneOrMany(at(step, 'plugins'));
  const docker = plugins.flatMap(entriesOf).filter(([name]) => /^docker(?:#|$)/.test(name));
  const holders = [step, ...parents];
  const images = [...docker.map(([, settings]) => settings), ...holders].map((one) =>
    at(one, 'image'),
  );
  const [name = 'step'] = ['key', 'id', 'identifier', 'label', 'name', 'trigger'].flatMap(
    (key) => textOf(at(step, key)) ?? [],
  );
  return {
    name,
    line: step.line,
    commands,
    uses: [
      ...plugins.flatMap((one) => [...textsOf(one), ...keysOf(one)]),
      ...textsOf(at(step, 'trigger')),
    ],
    images: writtenIn(images.find(Boolean)),
    needs: holders.flatMap((one) => textsIn(shortOrLong(at(one, 'depends_on'), 'step'))),
    matrix: matrixOf(at(step, 'matrix')),
    envNames: [
      ...holders.flatMap((one) => [
        ...keysOf(at(one, 'env')),
        ...keysOf(at(one, 'secrets')),
        ...textsOf(at(one, 'secrets')),
      ]),
      ...variablesIn(commands),
    ],
  };
}

function jobsIn(steps: Node | undefined, parents: readonly Node[]): JobDraft[] {
  return flattened(steps).flatMap((step) => {
    if (at(step, 'steps')) return jobsIn(at(step, 'steps'), [step, ...parents]);
    return WORK.some((key) => at(step, key)) ? [toDraft(step, parents)] : [];
  });
}

export const buildkite = yamlFormat('buildkite', (root) => {
  const jobs = jobsIn(root.kind === 'list' ? root : at(root, 'steps'), [root]);
  // Triggers are set on Buildkite's site.
  return jobs.length > 0 ? { name: null, triggers: [], jobs } : null;
});
