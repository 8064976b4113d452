import type { Context } from '../catalog/define-answer';
import { where, type WhereAnswer } from '../where';

export { describeWhere as describe } from '../where';

export async function ask(context: Context, { symbol }: { symbol: string }): Promise<WhereAnswer> {
  return where(await context.know(), symbol);
}
