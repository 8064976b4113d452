import { describeImpact, filesNamed, impact, NEEDS, type ImpactAnswer } from '@codegenie/answers';
import { inert } from '../terminal/style';
import { inFolder, type Asking } from './asking';

interface ImpactRequest {
  readonly paths: readonly string[];
  readonly format: 'text' | 'paths';
}

function testPaths({ tests }: ImpactAnswer): string {
  return tests
    .flatMap(({ files }) => files)
    .sort()
    .map((path) => `${inert(path)}\n`)
    .join('');
}

export async function answerImpact(
  asking: Asking,
  { paths, format }: ImpactRequest,
): Promise<number> {
  const knowledge = await asking.know(NEEDS.impact);
  const answer = impact(
    knowledge,
    filesNamed(
      knowledge,
      paths.map((path) => inFolder(knowledge, path)),
    ),
  );
  return asking.reply(answer, format === 'paths' ? testPaths : describeImpact);
}
