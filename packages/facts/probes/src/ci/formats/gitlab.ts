import { compileGlobs } from '@codegenie/path-patterns';
import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { groupedBy } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import type { Format, PipelineDraft } from '../format';
import { mergeDefinitions, type Definitions, type Value } from '../gitlab/definitions';
import { gitlabDocument, type Document } from '../gitlab/document';
import { variablesIn, type JobDraft } from '../job';
import { textsIn } from '../written';

/** GitLab's own limit. */
const MOST_INCLUDES = 150;

/** A local include starts at the repository's root. Its `**.yml` reaches into folders, and `**\/` needs one. */
async function pathsOf(include: string, files: ProbeFiles): Promise<readonly string[]> {
  const path = posix.normalize(`/${include}`).slice(1);
  if (!path.includes('*')) return path !== '' && (await files.follow(path)) ? [path] : [];
  const glob = path.replace(/\*\*\/?/g, (stars) => (stars === '**' ? '**/*' : '*/**/'));
  return files.list().filter(compileGlobs([glob]));
}

/** Each file comes after those that it includes. */
async function readDocuments(
  root: string,
  files: ProbeFiles,
  warnings: Diagnostic[],
): Promise<Map<string, Document>> {
  const documents = new Map<string, Document>();
  const seen = new Set<string>();
  async function visit(file: string): Promise<void> {
    if (seen.has(file) || seen.size > MOST_INCLUDES) return;
    seen.add(file);
    await files.follow(file);
    const parsed = await files.parse(file, gitlabDocument);
    if (!parsed.ok) warnings.push(parsed.problem);
    if (!parsed.ok || !parsed.value) return;
    for (const { text, line } of parsed.value.includes.slice(0, MOST_INCLUDES)) {
      const paths = await pathsOf(text, files);
      if (paths.length === 0 && !text.includes('*'))
        warnings.push({
          code: 'MISSING_INCLUDE',
          message: 'it includes a file that is not in the repository',
          file,
          line,
        });
      for (const path of paths) await visit(path);
    }
    documents.set(file, parsed.value);
  }
  await visit(root);
  return documents;
}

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
function toPipelines(
  documents: ReadonlyMap<string, Document>,
  root: string,
): [string, PipelineDraft][] {
  const definitions = mergeDefinitions(documents);
  const jobs = [...definitions.places].filter(
    ([name]) => name !== 'default' && !name.startsWith('.'),
  );
  const jobsIn = groupedBy(jobs, ([, { file }]) => file);
  return [...documents]
    .filter(([file]) => file === root || jobsIn.has(file))
    .map(([file, { name, triggers }]) => [
      file,
      {
        name,
        triggers: file === root ? [...documents.values()].flatMap((one) => one.triggers) : triggers,
        jobs: (jobsIn.get(file) ?? []).map(([job, { line }]) => toDraft(job, line, definitions)),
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
