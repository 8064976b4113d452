import type { Context } from '../catalog/define-answer';
import { file, type FileAnswer } from '../file';

export { describeFile as describe } from '../file';

export async function ask(context: Context, { path }: { path: string }): Promise<FileAnswer> {
  return file(await context.know(), path);
}
