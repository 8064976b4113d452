import { groupedBy } from '@codegenie/probe-kit';
import type { Format, PipelineDraft } from '../format';
import { mergeDefinitions, type Definitions, type Value } from '../gitlab/definitions';
import { readDocuments, type Documents } from '../gitlab/includes';
import { variablesIn, type JobDraft } from '../job';
import { textsIn } from '../written';

function toDraft(name: string, line: number, definitions: Definitions): JobDraft {
  const own = (key: string): Value[] | undefined => definitions.valuesOf(name, key);
  const inherits = (part: string, key: string): boolean =>
    own(`inherit:${part}`)?.some(({ text }) => text === key) ?? true;
  const orDefault = (key: string): Value[] =>
    own(key) ??
    (inherits('default', key) && !own('trigger')
      ? (definitions.valuesOf('default', key) ?? [])
      : []);
  const commands = textsIn(['before_script', 'script', 'run', 'after_script'].flatMap(orDefault));
  const global = textsIn(definitions.valuesOf('default', 'variables') ?? []);
  return {
    name,
    line,
    commands,
    uses: textsIn(own('trigger') ?? []),
    images: orDefault('image'),
    services: orDefault('services'),
    needs: textsIn(own('needs') ?? []),
    matrix: (own('parallel') ?? []).map(({ axis = '', ...value }) => ({ ...value, axis })),
    envNames: [
      ...global.filter((variable) => inherits('variables', variable)),
      ...textsIn([...(own('variables') ?? []), ...(own('secrets') ?? [])]),
      ...variablesIn(commands),
    ],
  };
}

/** A row for the root file, and for each included file that has the last word on a job. */
function toPipelines(documents: Documents, root: string): [string, PipelineDraft][] {
  const definitions = mergeDefinitions(documents);
  const jobs = [...definitions.places].filter(
    ([name]) => name !== 'default' && !name.startsWith('.'),
  );
  const jobsIn = groupedBy(jobs, ([, { file }]) => file);
  const [outsideInclude] = documents.flatMap(([file, { outsideIncludes }]) =>
    outsideIncludes.map((line) => ({ file, line })),
  );
  return documents
    .filter(([file]) => file === root || jobsIn.has(file))
    .map(([file, { name, triggers }]) => [
      file,
      {
        name,
        triggers: file === root ? documents.flatMap(([, one]) => one.triggers) : triggers,
        jobs: (jobsIn.get(file) ?? []).map(([job, { line }]) => toDraft(job, line, definitions)),
        ...(file === root && { outsideInclude }),
      },
    ]);
}

export const gitlab: Format = {
  provider: 'gitlab',
  async read(files, paths, warnings) {
    const pipelines: [string, PipelineDraft][][] = [];
    for (const root of paths)
      pipelines.push(toPipelines(await readDocuments(root, files, warnings), root));
    return new Map(pipelines.flat());
  },
};
