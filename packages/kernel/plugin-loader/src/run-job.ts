import { err, ok, type Result } from '@codegenie/errors';
import { startNodeChild, type NodeChild } from '@codegenie/exec-allowlist';
import {
  isJsonObject,
  toDiagnostic,
  type Diagnostic,
  type Logger,
  type ProbeFiles,
} from '@codegenie/probe-contract';
import { makeScratchFolder } from '@codegenie/safe-fs';
import { hidePaths, maskCredentials } from '@codegenie/sanitizer';
import { join } from 'node:path';
import { OUT_OF_MEMORY_SIGNAL, type FileAnswer, type Job } from './protocol';
import { treeDigestVerifier } from './verifier';
import type { VerifiedPlugin } from './verify-plugins';

/** The same place from this package's `src` and `dist`, and from an app's bundle. */
const HOST_SCRIPT = join(__dirname, '../dist/plugin-host.mjs');

export interface JobOptions {
  readonly memoryMb: number;
  readonly signal: AbortSignal;
  readonly files?: ProbeFiles;
  readonly logger?: Logger<string>;
}

type Outcome = Result<unknown, Diagnostic>;

async function answer(
  files: ProbeFiles,
  type: 'read' | 'follow',
  path: string,
): Promise<FileAnswer> {
  try {
    if (type === 'follow') return { value: await files.follow(path) };
    const bytes = await files.read(path);
    return { value: bytes.ok ? ok(Buffer.from(bytes.value).toString('base64')) : bytes };
  } catch (thrown) {
    return { thrown: toDiagnostic(thrown) };
  }
}

function deathOf(
  { exitCode, signal, output }: Awaited<NodeChild['ended']>,
  memoryMb: number,
): Diagnostic {
  if (
    signal === OUT_OF_MEMORY_SIGNAL ||
    (signal !== null && /out of memory|invalid (?:array length|size)/i.test(output))
  ) {
    return {
      code: 'PLUGIN_OUT_OF_MEMORY',
      message: `the plugin used more memory than resourceBudget.rssMb (${memoryMb} MB) allows`,
    };
  }
  return {
    code: 'PLUGIN_EXITED',
    message: `the plugin's process ended early, with ${signal ?? `exit code ${exitCode ?? 'unknown'}`}`,
  };
}

/** The plugin shares the channel, so nothing that comes over it is taken on trust. */
function outcomeIn(message: unknown): Outcome | undefined {
  if (!isJsonObject(message)) return undefined;
  if (message.type === 'done') return ok(message.value);
  const { code, message: text } = isJsonObject(message.problem)
    ? message.problem
    : { code: null, message: null };
  return message.type === 'failed' && typeof code === 'string' && typeof text === 'string'
    ? err({ code, message: text })
    : undefined;
}

function log(
  { name, folder }: VerifiedPlugin,
  logger: Logger<string> | undefined,
  level: unknown,
  text: string,
): void {
  const method = level === 'info' || level === 'warn' || level === 'error' ? level : 'debug';
  logger?.[method]('plugin.log', {
    plugin: name,
    message: maskCredentials(hidePaths({ root: folder })(text)),
  });
}

/** Does one job in a fresh child process, and returns when the child and all that it started are gone. */
export async function runJob(
  plugin: VerifiedPlugin,
  job: Job,
  { memoryMb, signal, files, logger }: JobOptions,
): Promise<Outcome> {
  // Time has passed since the loader's check, and a cached descriptor may not have imported it at all.
  if (!treeDigestVerifier.verify(plugin.folder, plugin.digest).ok)
    return err({ code: 'PLUGIN_CHANGED', message: 'the plugin changed after it was verified' });
  const cwd = makeScratchFolder();
  let outcome: Outcome | undefined;
  const onMessage = (message: unknown): void => {
    outcome ??= outcomeIn(message);
    if (outcome) return child.kill();
    const { type, id, path, level, text } = isJsonObject(message)
      ? message
      : { type: null, id: null, path: null, level: null, text: null };
    if (type === 'log' && typeof text === 'string') log(plugin, logger, level, text);
    if ((type === 'read' || type === 'follow') && files && typeof path === 'string') {
      void answer(files, type, path).then((found) =>
        child.send({ type: 'answer', id, answer: found }),
      );
    }
  };
  const child = startNodeChild(
    HOST_SCRIPT,
    [plugin.folder, String(memoryMb), String(process.pid)],
    {
      cwd: cwd.path,
      heapMb: memoryMb,
      onMessage,
    },
  );
  const stop = (): void => child.kill();
  signal.addEventListener('abort', stop);
  if (signal.aborted) stop();
  child.send(job);
  const ending = await child.ended;
  signal.removeEventListener('abort', stop);
  cwd.remove();
  if (ending.output !== '') log(plugin, logger, 'debug', ending.output.trimEnd());
  const result = outcome ?? err(deathOf(ending, memoryMb));
  return result.ok
    ? result
    : err({
        ...result.problem,
        message: hidePaths({ root: plugin.folder })(result.problem.message),
      });
}
