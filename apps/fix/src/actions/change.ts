import { inert, printJson, styleFor, type Host } from '@codegenie/command-line';
import {
  applyFixes,
  finishInterrupted,
  isComplete,
  type FixOptions,
  type FixPlan,
} from '@codegenie/fixes';
import type { ChangeFlags } from '../commands/changing';
import { diffOf, paintedDiff } from '../output/diff';
import { describePlan } from '../output/text';
import { optionsOf } from './flags';

export interface Request {
  plan(options: FixOptions): Promise<FixPlan>;
  /** What to say if there is nothing to do, without its full stop. */
  readonly whenEmpty: string;
}

/** Plans, prints and perhaps applies. Gives the exit code. */
export async function change(flags: ChangeFlags, host: Host, request: Request): Promise<number> {
  const { stdout, stderr } = host;
  const options = optionsOf(flags, host);
  const finished = await finishInterrupted(flags.folder, options);
  if (finished.length > 0)
    stderr.write(`finished an --apply that was interrupted: wrote ${inert(finished.join(', '))}\n`);
  const onProgress = (message: string): void => {
    if (stderr.isTTY)
      stderr.write(`\r\x1B[K${inert(message).slice(0, (stderr.columns ?? 80) - 1)}`);
  };
  const plan = await request.plan({ ...options, onProgress }).finally(() => onProgress(''));
  if (flags.apply) await applyFixes(plan, options);

  const { fixes, unfixed, notes, gaps, changes } = plan;
  const diff = flags.preview ? changes.map(diffOf).join('') : undefined;
  const applied = flags.apply && changes.length > 0;
  if (flags.json) {
    printJson(stdout, {
      format_version: 1,
      applied,
      files: changes.map(({ file }) => file),
      fixes,
      unfixed,
      notes,
      gaps,
      diff,
    });
  } else {
    const style = styleFor(host, stdout);
    if (diff) stdout.write(`${stdout.isTTY ? paintedDiff(diff, style) : diff}\n`);
    stdout.write(describePlan(plan, { applied, whenEmpty: request.whenEmpty }, style));
  }
  return isComplete(plan) ? 0 : 2;
}
