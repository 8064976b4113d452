import { err, ok, type Result } from '@codegenie/errors';
import { parseText } from '@codegenie/parsers/text';
import { compileGlobs } from '@codegenie/path-patterns';
import {
  ProbeFailure,
  type Diagnostic,
  type FileReader,
  type ListingReport,
  type Logger,
  type ProbeContext,
  type ProbeFiles,
} from '@codegenie/probe-contract';
import { compileRoles } from '@codegenie/repo-files';
import type { FileAnswer, FromChild, LogLevel, RunJob } from '../protocol';

export interface Parent {
  send(message: FromChild): void;
  ask(type: 'read' | 'follow', path: string): Promise<FileAnswer>;
}

/** Reads go to the parent, which refuses undeclared paths and knows what the result depended on. */
function remoteFiles(job: RunJob, parent: Parent): ProbeFiles {
  const declared = new Set(job.paths);
  async function ask(
    type: 'read' | 'follow',
    path: unknown,
  ): Promise<Result<string, Diagnostic> | boolean> {
    if (typeof path !== 'string') throw new TypeError(`files.${type}() takes a path`);
    const answer = await parent.ask(type, path);
    if ('thrown' in answer) throw new ProbeFailure(answer.thrown);
    return answer.value;
  }
  const read: ProbeFiles['read'] = async (path) => {
    const content = (await ask('read', path)) as Result<string, Diagnostic>;
    return content.ok ? ok(Buffer.from(content.value, 'base64')) : content;
  };
  return {
    list: (...globs) =>
      job.paths.filter(globs.length === 0 ? (): boolean => true : compileGlobs(globs)),
    has: (path) => declared.has(path),
    roleOf: compileRoles(job.repo.config.roles),
    read,
    follow: async (path) => (await ask('follow', path)) === true,
    async text(path): ReturnType<ProbeFiles['text']> {
      const bytes = await read(path);
      const text = bytes.ok ? parseText<string, never>(bytes.value, ok) : bytes;
      return text.ok ? text : err({ ...text.problem, file: path });
    },
    async parse<Facts>(
      path: string,
      reader: FileReader<Facts>,
    ): Promise<Result<Facts, Diagnostic>> {
      const bytes = await read(path);
      const parsed = bytes.ok ? await reader.parse(bytes.value) : bytes;
      return parsed.ok ? parsed : err({ ...parsed.problem, file: path });
    },
    listingReport(): ListingReport {
      if (!job.report)
        throw new ProbeFailure({
          code: 'INPUT_NOT_DECLARED',
          message: 'add "listing:report" to declaredInputs',
        });
      return job.report;
    },
  };
}

function remoteLogger(parent: Parent): Logger<string> {
  const method =
    (level: LogLevel): Logger<string>['info'] =>
    (event, fields) =>
      parent.send({
        type: 'log',
        level,
        text: fields ? `${event} ${JSON.stringify(fields)}` : event,
      });
  return {
    debug: method('debug'),
    info: method('info'),
    warn: method('warn'),
    error: method('error'),
  };
}

export function remoteContext(job: RunJob, parent: Parent, timeoutSeconds: number): ProbeContext {
  return {
    files: remoteFiles(job, parent),
    upstream: job.upstream,
    config: job.repo.config,
    logger: remoteLogger(parent),
    signal: AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000)),
    workspace: job.workspace,
  };
}
