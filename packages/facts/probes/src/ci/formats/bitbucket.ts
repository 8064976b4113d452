import { at, entriesOf, itemsOf, keysOf, textOf, textsOf, type Node } from '@codegenie/parsers';
import { groupedBy } from '@codegenie/probe-kit';
import { yamlFormat } from '../format';
import { variablesIn, type JobDraft } from '../job';
import { allTextsIn, flattened, shortOrLong, valuesOf } from '../written';

function stepsIn(list: Node | undefined): Node[] {
  return flattened(list).flatMap((item) => {
    const group = at(item, 'parallel') ?? at(item, 'stage');
    return group
      ? stepsIn(at(group, 'steps') ?? group)
      : (at(item, 'step') ?? at(item, 'final') ?? []);
  });
}

function toDraft(step: Node, root: Node): JobDraft {
  const lines = ['script', 'after-script'].flatMap((key) => flattened(at(step, key)));
  return {
    name: textOf(at(step, 'name')) ?? 'step',
    line: step.line,
    commands: lines.flatMap(textsOf),
    uses: lines.flatMap((line) => textsOf(at(line, 'pipe'))),
    images: shortOrLong(at(step, 'image') ?? at(root, 'image'), 'name'),
    services: textsOf(at(step, 'services')).flatMap((name) =>
      shortOrLong(at(root, 'definitions', 'services', name, 'image'), 'name'),
    ),
    envNames: [
      ...lines.flatMap((line) => keysOf(at(line, 'variables'))),
      ...variablesIn(lines.flatMap(allTextsIn)),
    ],
  };
}

export const bitbucket = yamlFormat('bitbucket', (root) => {
  const sections = entriesOf(at(root, 'pipelines'));
  const lists = sections.flatMap(([, section]) =>
    itemsOf(section).length > 0 ? [section] : valuesOf(section),
  );
  const drafts = lists.flatMap(stepsIn).map((step) => toDraft(step, root));
  // A step that an anchor repeats on several branches is one job.
  const once = groupedBy(drafts, (draft) => JSON.stringify({ ...draft, line: 0 }));
  return {
    name: null,
    triggers: sections.map(([name]) => name),
    jobs: Array.from(once.values(), ([first]) => first),
  };
});
