import { inert, type Host } from '@codegenie/command-line';
import { CodegenieError, nearest } from '@codegenie/errors';
import {
  clearAlert,
  dashboardOf,
  latestRun,
  listRuns,
  placesIn,
  readRunFile,
  refreshDashboard,
  type Alert,
} from '@codegenie/fleet';
import type { Part } from '../commands/show';

/** For reading: without its version line and its escapes. */
function readable(markdown: string): string {
  return markdown.replace(/^<!--.*-->\n/, '').replace(/\\([^\w\s])/g, '$1');
}

function clear(state: string, command?: string): Alert | undefined {
  const cleared = clearAlert(state, command);
  if (cleared) refreshDashboard(state);
  return cleared;
}

export function showDashboard({ env, stdout }: Host): void {
  const { state } = placesIn(env);
  stdout.write(readable(dashboardOf(state)));
  clear(state);
}

export function showRun({ env, stdout }: Host, command: string, part: Part): void {
  const { state } = placesIn(env);
  const run = latestRun(state, command);
  if (!run) {
    const guess = nearest(
      command,
      listRuns(state)
        .map((one) => one.command)
        .filter((one) => one !== command),
    );
    const hint = guess ? `did you mean "${guess}"?` : '"codegenie-fleet show" lists what has';
    throw new CodegenieError('NOT_FOUND', `no run of "${command}" has ended yet`, hint);
  }
  const text = part === 'path' ? `${run.path}\n` : readRunFile(run, part);
  stdout.write((part === 'summary' ? readable(text) : text).replace(/[^\n]+/g, inert));
  if (part === 'summary') clear(state, command);
}

export function acknowledge({ env, stdout }: Host): void {
  const cleared = clear(placesIn(env).state);
  stdout.write(
    cleared
      ? `cleared ${inert(`${cleared.subcommand}: ${cleared.summary}`)}\n`
      : 'there is no alert\n',
  );
}
