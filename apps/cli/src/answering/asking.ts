import {
  printJson,
  type Host,
  inert,
  styleFor,
  type Style,
  alignColumns,
} from '@codegenie/command-line';
import type { Section } from '@codegenie/answers';
import { ExitCode } from '@codegenie/errors';
import { collect, type Collected, type CollectOptions } from '@codegenie/gather';
import { isInside, realPathOf } from '@codegenie/safe-fs';
import { basename, dirname, isAbsolute, join, relative } from 'node:path';
import type { Invocation } from '../commands/base';

const FORMAT_VERSION = 1;

interface Question {
  readonly folder: string;
  readonly out: string | undefined;
  readonly plugins: string | undefined;
  readonly json: boolean;
}

/** What every answering command works with. */
export interface Asking {
  readonly host: Host;
  readonly folder: string;
  readonly json: boolean;
  /** The options with which `know` collects. */
  readonly options: CollectOptions;
  /** The facts of these probes, or of all, through the cache. */
  know(needs?: readonly string[], more?: CollectOptions): Promise<Collected>;
  /** Prints the answer as versioned JSON, or else what `describe` makes of it. Text is printed as it is. */
  reply<Answer extends object>(
    answer: Answer,
    describe: (answer: Answer) => readonly Section[] | string,
  ): ExitCode;
}

function renderSections(sections: readonly Section[], style: Pick<Style, 'bold'>): string {
  const parts = sections.map(({ title, rows, limit = Infinity }) => {
    const rest =
      rows.length > limit ? [[`… and ${rows.length - limit} more (--json has all)`]] : [];
    const lines = alignColumns([...rows.slice(0, limit), ...rest].map((row) => row.map(inert)));
    return (
      title === '' ? lines : [style.bold(inert(title)), ...lines.map((line) => `  ${line}`)]
    ).join('\n');
  });
  return parts.length === 0 ? '' : `${parts.join('\n\n')}\n`;
}

/** A typed path is relative to the scanned folder. An absolute one inside it will do too. */
export function inFolder({ root }: Collected, typed: string): string {
  if (!isAbsolute(typed)) return typed;
  const path = join(realPathOf(dirname(typed)) ?? dirname(typed), basename(typed));
  return isInside(root, path) ? relative(root, path) || '.' : typed;
}

export function startAsking(
  { host, log }: Invocation,
  { folder, out, plugins, json }: Question,
): Asking {
  // The steps of a gather are of no interest beside an answer, unless they are asked for.
  const logger = host.stderr.isTTY ? log : { ...log, info: log.debug };
  const options = { out, plugins, home: host.env.HOME, logger };
  return {
    host,
    folder,
    json,
    options,
    know: (needs, more) => collect(folder, { ...options, only: needs, ...more }),
    reply(answer, describe): ExitCode {
      log.end();
      const described = json ? undefined : describe(answer);
      if (described === undefined)
        printJson(host.stdout, { format_version: FORMAT_VERSION, ...answer });
      else
        host.stdout.write(
          typeof described === 'string'
            ? described
            : renderSections(described, styleFor(host, host.stdout)),
        );
      return ExitCode.Success;
    },
  };
}
