import { errorAsJson, printJson, reportError, type Host, inert } from '@codegenie/command-line';
import { NotKnownError, sentencesOf, type Gap } from '@codegenie/answer-kit';
import {
  openRepository,
  type Repository,
  type RepositoryOptions,
} from '@codegenie/answers/repository';
import type { Answer, Description, Inputs, ValuesOf } from '@codegenie/answers/catalog';
import { ExitCode } from '@codegenie/errors';
import { realPathOf } from '@codegenie/safe-fs';
import { resolve } from 'node:path';
import type { Invocation } from '../commands/base';
import { startThread } from '../thread';
import { textOf } from './text';

const FORMAT_VERSION = 1;

interface Request {
  readonly folder: string;
  readonly json: boolean;
  /** A gap makes the exit code 7. */
  readonly strict?: boolean;
  readonly options: RepositoryOptions;
}

/** What every answering command works with. */
export interface Asking {
  readonly host: Host;
  /** The scanned folder, resolved. */
  readonly root: string;
  readonly repository: Repository;
  /** What `repository` was opened with. */
  readonly options: RepositoryOptions;
  /** The same request, about another folder. */
  about(folder: string, options: RepositoryOptions): Asking;
  /** Asks, and replies with the result. */
  print<Shape extends Inputs>(answer: Answer<Shape>, input: ValuesOf<Shape>): Promise<ExitCode>;
  /** Replies with the result of an answer that was already asked. */
  show<Shape extends Inputs>(
    answer: Answer<Shape>,
    result: Result,
    input: ValuesOf<Shape>,
  ): Promise<ExitCode>;
  /** Prints the result as versioned JSON, or else what `describe` gives. */
  reply(
    result: Result & Readonly<Record<string, unknown>>,
    describe: () => Description | Promise<Description>,
  ): Promise<ExitCode>;
  /** Prints text as it is, whatever `--json` says. */
  write(text: string): ExitCode;
  /** Names gaps on stderr, for when stdout is for a machine. */
  warnOf(gaps: readonly Gap[] | undefined): void;
  /** The exit code of an answer with these gaps. */
  statusWith(gaps: readonly Gap[] | undefined): ExitCode;
}

type Result = object & { readonly gaps?: readonly Gap[] };

export function startAsking(invocation: Invocation, request: Request): Asking {
  const { host, log } = invocation;
  const { folder, json, strict = false } = request;
  // The steps of a gather are of no interest beside an answer, unless they are asked for.
  const logger = host.stderr.isTTY ? log : { ...log, info: log.debug };
  const options = { ...request.options, home: host.env.HOME, logger, startThread };
  // An answer may ask for facts several times, and one listing serves them all.
  const repository = openRepository(folder, { ...options, moment: {} });

  function write(text: string): ExitCode {
    log.end();
    host.stdout.write(text);
    return ExitCode.Success;
  }

  const statusWith: Asking['statusWith'] = (gaps = []) =>
    strict && gaps.length > 0 ? ExitCode.Findings : ExitCode.Success;

  const warnOf: Asking['warnOf'] = (gaps = []) => {
    for (const sentence of sentencesOf(gaps)) host.stderr.write(`${inert(sentence)}\n`);
  };

  function writeJson(result: object): void {
    log.end();
    printJson(host.stdout, { format_version: FORMAT_VERSION, ...result });
  }

  const reply: Asking['reply'] = async (result, describe) => {
    if (json) writeJson(result);
    else write(textOf(await describe(), host));
    return statusWith(result.gaps);
  };

  const show: Asking['show'] = async (answer, result, input) => {
    const status = await reply({ ...result }, () => answer.describe(result, input));
    if (json || !answer.isForMachines?.(input)) return status;
    for (const note of await answer.notesOn(result, input)) host.stderr.write(`${inert(note)}\n`);
    warnOf(result.gaps);
    return status;
  };

  /** It fails as any look-up does that finds nothing, so that no script takes it for a yes. */
  function replyNotKnown(error: NotKnownError): ExitCode {
    if (json) writeJson({ ...errorAsJson(error), gaps: error.gaps });
    else log.end();
    reportError(error, host.stderr);
    warnOf(error.gaps);
    return strict ? ExitCode.Findings : error.exitCode;
  }

  return {
    host,
    root: realPathOf(folder) ?? resolve(folder),
    repository,
    options,
    about: (other, more) =>
      startAsking(invocation, {
        ...request,
        folder: other,
        options: { ...request.options, ...more },
      }),
    async print(answer, input): Promise<ExitCode> {
      try {
        return await show(answer, await answer.ask(repository, input), input);
      } catch (error) {
        if (error instanceof NotKnownError) return replyNotKnown(error);
        throw error;
      }
    },
    show,
    reply,
    write,
    warnOf,
    statusWith,
  };
}
