import { literal } from '../markdown';
import { readAlert } from './attention';
import { FLEET_EXIT_MEANINGS } from './exit-codes';
import { FORMAT_VERSION, isRunning, listRuns, manifestOf, type RunFolder } from './history';

export const MARKDOWN_VERSION = `<!-- format_version: ${FORMAT_VERSION} -->\n`;

function lineFor(run: RunFolder): string {
  const manifest = manifestOf(run);
  const code = manifest?.exit_code ?? null;
  const unfinished = isRunning(run) ? 'running' : 'did not finish';
  const result = code === null ? unfinished : (FLEET_EXIT_MEANINGS[code] ?? 'interrupted');
  const headline = manifest?.headline ? `: ${literal(manifest.headline)}` : '';
  return `- **${run.command}** at ${manifest?.started_at ?? run.id}, ${result}${headline}\n`;
}

/** The newest run of each command, as Markdown. */
export function dashboardOf(state: string): string {
  const newest = new Map(listRuns(state).map((run) => [run.command, run]));
  const lines = [...newest.values()].map(lineFor).sort().join('') || 'Nothing has run yet.\n';
  const alert = readAlert(state);
  const warning = alert
    ? `**ATTENTION** from ${literal(`${alert.subcommand}: ${alert.summary}`)}\n\n`
    : '';
  return `${MARKDOWN_VERSION}# Fleet\n\n${warning}${lines}`;
}
