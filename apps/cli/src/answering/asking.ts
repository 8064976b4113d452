import {
  printJson,
  type Host,
  inert,
  styleFor,
  type Style,
  alignColumns,
} from '@codegenie/command-line';
import type { Section } from '@codegenie/answers';
import { openRepository, type Repository } from '@codegenie/answers/repository';
import type { Answer, Description, Inputs, ValuesOf } from '@codegenie/answers/catalog';
import { ExitCode } from '@codegenie/errors';
import type { CollectOptions } from '@codegenie/gather';
import { realPathOf } from '@codegenie/safe-fs';
import { resolve } from 'node:path';
import type { Invocation } from '../commands/base';

const FORMAT_VERSION = 1;

interface Request {
  readonly folder: string;
  readonly json: boolean;
  readonly options: CollectOptions;
}

/** What every answering command works with. */
export interface Asking {
  readonly host: Host;
  /** The scanned folder, resolved. */
  readonly root: string;
  readonly repository: Repository;
  /** Asks, and replies with the result. */
  print<Shape extends Inputs>(answer: Answer<Shape>, input: ValuesOf<Shape>): Promise<ExitCode>;
  /** Prints the result as versioned JSON, or else what `describe` gives. */
  reply(result: object, describe: () => Description | Promise<Description>): Promise<ExitCode>;
  /** Prints text as it is, whatever `--json` says. */
  write(text: string): ExitCode;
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

export function startAsking({ host, log }: Invocation, { folder, json, options }: Request): Asking {
  // The steps of a gather are of no interest beside an answer, unless they are asked for.
  const logger = host.stderr.isTTY ? log : { ...log, info: log.debug };
  const repository = openRepository(folder, { ...options, home: host.env.HOME, logger });

  function write(text: string): ExitCode {
    log.end();
    host.stdout.write(text);
    return ExitCode.Success;
  }

  const reply: Asking['reply'] = async (result, describe) => {
    if (json) {
      log.end();
      printJson(host.stdout, { format_version: FORMAT_VERSION, ...result });
      return ExitCode.Success;
    }
    const described = await describe();
    if (typeof described === 'string') return write(described);
    return write(renderSections(described, styleFor(host, host.stdout)));
  };

  return {
    host,
    root: realPathOf(folder) ?? resolve(folder),
    repository,
    async print(answer, input): Promise<ExitCode> {
      const result = await answer.ask(repository, input);
      return reply(result, () => answer.describe(result, input));
    },
    reply,
    write,
  };
}
