import { inert, styleFor, type Host } from '@codegenie/command-line';
import { cronLogOf, type Reporter, type RunFolder } from '@codegenie/fleet';
import { appendToFile, writeFileAtomically } from '@codegenie/safe-fs';

const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1B[K';

export interface OpenReporter extends Reporter {
  /** Adds to the log under `cron/`, if this run keeps one. */
  log(text: string): void;
  /** Takes the progress bar away. */
  clear(): void;
}

function barFor(done: number, total: number, latest: string, columns: number): string {
  const filled = total === 0 ? BAR_WIDTH : Math.floor((BAR_WIDTH * done) / total);
  const bar = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total} ${inert(latest)}`;
  // A line that wraps could not be drawn over.
  return bar.slice(0, columns - 1);
}

function onTerminal(host: Host): OpenReporter {
  const { stderr } = host;
  const style = styleFor(host, host.stderr);
  let bar = '';
  const above = (line: string): void => void stderr.write(`${CLEAR_LINE}${line}\n${bar}`);
  return {
    info: (message) => above(inert(message)),
    warn: (message) => above(`${style.yellow('warning')} ${inert(message)}`),
    progress(done, total, latest): void {
      bar = barFor(done, total, latest, stderr.columns || 80);
      stderr.write(CLEAR_LINE + bar);
    },
    log: () => undefined,
    clear(): void {
      bar = '';
      stderr.write(CLEAR_LINE);
    },
  };
}

/** A terminal gets a progress bar. Anything else gets a log under `cron/`, and warnings unless `isQuiet`. */
export function openReporter(
  host: Host,
  state: string,
  run: RunFolder,
  isQuiet: boolean,
): OpenReporter {
  if (host.stderr.isTTY && host.env.TERM !== 'dumb' && !isQuiet) return onTerminal(host);
  const path = cronLogOf(state, run);
  writeFileAtomically(path, `# format_version 1: ${run.command} ${run.id}\n`);
  const log = (text: string): void => appendToFile(path, `${new Date().toISOString()} ${text}\n`);
  return {
    info: (message) => log(inert(message)),
    warn(message): void {
      log(`warning: ${inert(message)}`);
      if (!isQuiet) host.stderr.write(`warning: ${inert(message)}\n`);
    },
    progress: () => undefined,
    log,
    clear: () => undefined,
  };
}
