import { inert } from '@codegenie/command-line';
import { describeImpact, filesNamed, impact, NEEDS, type ImpactAnswer } from '@codegenie/answers';
import { changesSince } from '@codegenie/gather';
import { inFolder, type Asking } from './asking';

interface ImpactRequest {
  readonly paths: readonly string[];
  readonly since?: string;
  readonly format: 'text' | 'paths';
}

function testPaths({ tests }: ImpactAnswer): string {
  return tests
    .flatMap(({ files }) => files)
    .sort()
    .map((path) => `${inert(path)}\n`)
    .join('');
}

export async function findImpact(
  asking: Asking,
  { paths, since }: Omit<ImpactRequest, 'format'>,
): Promise<ImpactAnswer> {
  const { base, changed = [] } =
    since === undefined ? {} : await changesSince(asking.folder, since, asking.options);
  const knowledge = await asking.know(NEEDS.impact);
  const named = filesNamed(
    knowledge,
    paths.map((path) => inFolder(knowledge, path)),
  );
  // Only the old commit still knows what imported a file that is gone.
  const present = new Set(knowledge.files);
  const before = changed.every((file) => present.has(file))
    ? undefined
    : await asking.know(['code_map'], { ref: base });
  return impact(knowledge, [...named, ...changed], before);
}

export async function answerImpact(asking: Asking, request: ImpactRequest): Promise<number> {
  return asking.reply(
    await findImpact(asking, request),
    request.format === 'paths' ? testPaths : describeImpact,
  );
}
