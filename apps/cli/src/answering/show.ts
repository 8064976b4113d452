// `show` takes nothing, a probe, a folder or a file.
import { describeGaps } from '@codegenie/answer-kit';
import { ANSWERS } from '@codegenie/answers/catalog';
import { styleFor } from '@codegenie/command-line';
import { CodegenieError } from '@codegenie/errors';
import { isInside, kindOf, realPathOf } from '@codegenie/safe-fs';
import { join, resolve } from 'node:path';
import { refuseEmptyPaths } from '../commands/base';
import type { Asking } from './asking';
import { overviewOf } from './overview';
import { textOf } from './text';

async function printOverview(asking: Asking, isBelow?: boolean): Promise<number> {
  const { host } = asking;
  const { result, render } = await overviewOf(asking.repository, isBelow);
  return asking.reply(result, () =>
    [
      render(styleFor(host, host.stdout), host.stdout.columns || 100),
      ...(result.gaps.length > 0 ? [textOf(describeGaps(result.gaps), host)] : []),
      `"codegenie show <probe>" has the rest: ${Object.keys(result.probes).join(', ')}\n`,
    ].join('\n'),
  );
}

function printFolder(asking: Asking, folder: string): Promise<number> {
  const { out, cacheDir } = asking.options;
  // A glance at `src` should not leave a `src/.codegenie` behind.
  const hasPlaceForCache =
    folder === asking.root ||
    (out ?? cacheDir) !== undefined ||
    ['.git', '.codegenie'].some((name) => kindOf(join(folder, name)) !== 'missing');
  const isBelow = folder !== asking.root && isInside(asking.root, folder);
  return printOverview(asking.about(folder, hasPlaceForCache ? {} : { cache: false }), isBelow);
}

/** Undefined if nothing is at the path. */
function printPath(asking: Asking, typed: string): Promise<number> | undefined {
  const named = resolve(asking.root, typed);
  const path = realPathOf(named);
  if (path === undefined) return undefined;
  // As everywhere, a link in the repository is not followed out of it.
  const leaves = isInside(asking.root, named) && !isInside(asking.root, path);
  return kindOf(path) === 'folder' && !leaves
    ? printFolder(asking, path)
    : asking.print(ANSWERS.file, { path: typed });
}

export async function printShow(asking: Asking, subject: string | undefined): Promise<number> {
  if (subject === undefined) return printOverview(asking);
  refuseEmptyPaths(subject);
  try {
    return await asking.print(ANSWERS.show, { probe: subject });
  } catch (error) {
    // Only the run knows the probes of plugins, so a word is a path once it is seen to be no probe.
    if (!(error instanceof CodegenieError) || error.code !== 'PROBE_UNKNOWN') throw error;
    const printed = printPath(asking, subject);
    if (printed) return printed;
    if (!/[./]/.test(subject)) throw error;
    throw new CodegenieError(
      'PATH_NOT_FOUND',
      `${subject} does not exist`,
      'name a probe, or a path relative to the scanned folder',
    );
  }
}
