import type { Context } from '../catalog/define-answer';
import { owners, type OwnersAnswer } from '../owners';

export { describeOwners as describe } from '../owners';

export async function ask(
  context: Context,
  { files }: { files: readonly string[] },
): Promise<OwnersAnswer> {
  return owners(await context.know(), files);
}
