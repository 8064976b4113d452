// The commands that CI runs on a change, as far as a person could type them as they stand.
import { factsOf, type Knowledge } from '@codegenie/answer-kit';
import { groupedBy, mainOf, type BuiltInFacts } from '@codegenie/probes/facts';
import { posix } from 'node:path';

type Pipeline = BuiltInFacts['ci']['pipelines'][number];
type Job = Pipeline['jobs'][number];
type Typed = { readonly folder: string; readonly command: string };

const LONGEST_COMMAND = 140;
const ON_A_CHANGE = ['pull_request', 'push', 'merge_group', 'workflow_call'];
const NO_CHECK = /release|publish|deploy|bench|codeql|fuzz|nightly|(?<![a-z])docs?(?![a-z])/i;
/** Variables, pipes and redirections lean on the job around them. `***` is a masked value. */
const NEEDS_ITS_JOB = /[$`|<>;&%]|\{\{|\*\*\*/;

export function checksChanges({ provider, triggers, file }: Pipeline): boolean {
  if (provider !== 'github_actions') return true;
  return triggers.some((one) => ON_A_CHANGE.includes(one)) && !NO_CHECK.test(posix.basename(file));
}

function commandsIn(script: string, start: string): Typed[] {
  // What follows the start of a here-document is data.
  const [code = ''] = script.replaceAll('\\\n', ' ').split(/<<-?['" ]?\w/, 1);
  let folder = start;
  return code.split(/\n|&&/).flatMap((written) => {
    const command = written
      .replace(/\s+/g, ' ')
      .replace(/(?:^| )#.*/, '')
      .trim();
    const entered = /^(?:cd|pushd) (.*)/.exec(command)?.[1];
    if (entered !== undefined) folder = posix.join(folder, entered);
    const isPlain = command.length <= LONGEST_COMMAND && !NEEDS_ITS_JOB.test(command);
    return isPlain ? { folder: posix.join(folder, '.').replace(/\/$/, ''), command } : [];
  });
}

function commandsOfJob({ commands, run_in: folders }: Job, { provider }: Pipeline): Typed[] {
  // These run all of a job's commands in one shell, so a `cd` lasts.
  if (provider === 'gitlab' || provider === 'bitbucket')
    return commandsIn(commands.join('\n'), '.');
  return commands.flatMap((script, index) => commandsIn(script, folders?.[index] ?? '.'));
}

/** A function from a folder to the commands that are run in it, each once. */
export function ciCommandFinder(knowledge: Knowledge): (folder: string) => string[] {
  const all = mainOf(factsOf(knowledge, 'ci').pipelines)
    .filter(checksChanges)
    .flatMap((pipeline) =>
      pipeline.jobs
        .filter(({ name }) => !NO_CHECK.test(name))
        .flatMap((job) => commandsOfJob(job, pipeline)),
    );
  const byFolder = groupedBy(all, ({ folder }) => folder);
  return (folder) => [...new Set(byFolder.get(folder)?.map(({ command }) => command))];
}
