import {
  describeFile,
  describeOwners,
  describeWhere,
  describeWhy,
  file,
  NEEDS,
  owners,
  where,
  why,
} from '@codegenie/answers';
import { inFolder, type Asking } from './asking';

export async function answerWhy(asking: Asking, query: string): Promise<number> {
  return asking.reply(why(await asking.know(NEEDS.why), query), describeWhy);
}

export async function answerOwners(asking: Asking, paths: readonly string[]): Promise<number> {
  const knowledge = await asking.know(NEEDS.owners);
  return asking.reply(
    owners(
      knowledge,
      paths.map((path) => inFolder(knowledge, path)),
    ),
    describeOwners,
  );
}

export async function answerWhere(asking: Asking, symbol: string): Promise<number> {
  return asking.reply(where(await asking.know(NEEDS.where), symbol), describeWhere);
}

export async function answerFile(asking: Asking, path: string): Promise<number> {
  const knowledge = await asking.know(NEEDS.file);
  return asking.reply(file(knowledge, inFolder(knowledge, path)), describeFile);
}
