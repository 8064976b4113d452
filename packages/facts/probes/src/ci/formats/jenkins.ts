import { ok } from '@codegenie/errors';
import { readEach, textReader } from '@codegenie/probe-kit';
import type { Format, PipelineDraft } from '../format';
import { parseStatements, type Argument, type Statement } from '../jenkins/statements';
import { variablesIn, type JobDraft } from '../job';
import type { Cell } from '../matrix';
import { textsIn, type Written } from '../written';

const SHELL_STEP = /^(?:sh|bat|powershell|pwsh)$/;

/** The statements down a path of block names. */
function find(from: readonly Statement[], ...names: string[]): readonly Statement[] {
  return names.reduce(
    (found, name) => found.flatMap(({ body }) => body.filter(({ words }) => words[0] === name)),
    from,
  );
}

function everythingIn({ body }: Statement): Statement[] {
  return body.flatMap((statement) => [statement, ...everythingIn(statement)]);
}

function argumentOf({ strings }: Statement, name: string): Argument[] {
  const found = strings.find(({ label }) => label === name) ?? strings.find(({ label }) => !label);
  return found ? [found] : [];
}

const toWritten = ({ text, line }: Argument): Written => ({ text, line });

function imagesOf(scopes: readonly Statement[]): Written[] {
  const docker = find(find(scopes, 'agent').slice(-1), 'docker');
  return [...docker, ...find(docker, 'image')]
    .flatMap((one) => argumentOf(one, 'image'))
    .map(toWritten);
}

function matrixOf(scopes: readonly Statement[]): Cell[] {
  return find(scopes, 'axes', 'axis').flatMap((one) => {
    const axis = find([one], 'name')[0]?.strings[0]?.text ?? '';
    return find([one], 'values').flatMap(({ strings }) =>
      strings.map((value) => ({ ...toWritten(value), axis })),
    );
  });
}

/** `scopes` are the blocks around the stage, and then the stage. */
function toDraft(stage: Statement, scopes: readonly Statement[]): JobDraft {
  const shells = everythingIn(stage).filter(({ words }) =>
    words.some((word) => SHELL_STEP.test(word)),
  );
  const commands = textsIn(shells.flatMap((step) => argumentOf(step, 'script')));
  const set = find(scopes, 'environment').flatMap(({ body }) =>
    body.flatMap(({ words }) => words[0] ?? []),
  );
  return {
    name: stage.strings[0]?.text ?? 'stage',
    line: stage.line,
    commands,
    images: imagesOf(scopes),
    matrix: matrixOf(scopes),
    envNames: [...set, ...variablesIn(commands)],
  };
}

/** A job is a stage that holds no others. */
function jobsIn(block: Statement, around: readonly Statement[]): JobDraft[] {
  const scopes = [...around, block];
  const inner = block.body.filter(({ words }) =>
    /^(?:stages?|parallel|matrix)$/.test(words[0] ?? ''),
  );
  if (inner.length > 0) return inner.flatMap((one) => jobsIn(one, scopes));
  return block.words[0] === 'stage' ? [toDraft(block, scopes)] : [];
}

const reader = textReader<PipelineDraft>('jenkins', (text) => {
  const parsed = parseStatements(text);
  if (!parsed.ok) return parsed;
  const pipelines = parsed.value.filter(({ words }) => words[0] === 'pipeline');
  return ok({
    name: null,
    triggers: find(pipelines, 'triggers').flatMap(({ body }) =>
      body.flatMap(({ words }) => words[0] ?? []),
    ),
    jobs: pipelines.flatMap((pipeline) => jobsIn(pipeline, [])),
  });
});

export const jenkins: Format = {
  provider: 'jenkins',
  async read(files, paths, warnings) {
    const pipelines = await readEach(files, paths, reader, warnings);
    for (const [file, { jobs }] of pipelines) {
      const message =
        jobs.length > 0
          ? 'it is a Groovy program, and only its declarative stages were read'
          : 'it is a Groovy program without declarative stages, so its jobs are unknown';
      warnings.push({ code: 'PARTLY_READ', message, file });
    }
    return pipelines;
  },
};
