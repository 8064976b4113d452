import type { Context } from '../catalog/define-answer';
import { why, type WhyAnswer } from '../why/why';

export { describeWhy as describe } from '../why/why';

export async function ask(context: Context, input: { package: string }): Promise<WhyAnswer> {
  return why(await context.know(), input.package);
}
