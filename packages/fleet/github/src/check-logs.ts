import { err, ok } from '@codegenie/errors';
import { maskCredentials } from '@codegenie/sanitizer';
import { stripVTControlCharacters } from 'node:util';
import type { Channel } from './channel';
import { hasFailed, readChecks, type Check } from './checks';
import { only, type Known } from './query';

const MOST_LOGS = 5;
const MOST_LINES = 80;
const LONGEST_LINE = 400;
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z ?/;

export interface CheckLog {
  readonly name: string;
  /** Its end, without colour, timestamps or credentials. */
  readonly log: Known<string>;
}

/** A job goes on to clean up after it fails, so the lines that matter end at its last error. */
function endOf(log: string): string {
  const error = log.lastIndexOf('##[error]');
  const cut = error === -1 ? -1 : log.indexOf('\n', error);
  const lines = (cut === -1 ? log : log.slice(0, cut))
    .trimEnd()
    .split(/\r?\n/)
    .slice(-MOST_LINES)
    .map((line) => stripVTControlCharacters(line).replace(TIMESTAMP, ''));
  return maskCredentials(lines.join('\n'))
    .split('\n')
    .map((line) => line.slice(0, LONGEST_LINE))
    .join('\n');
}

async function logOf(channel: Channel, slug: string, check: Check): Promise<Known<string>> {
  if (!check.run?.isActions)
    return check.summary === '' ? err('its log is not on GitHub') : ok(endOf(check.summary));
  const { status, body } = await channel.download(
    `repos/${slug}/actions/jobs/${check.run.id}/logs`,
  );
  if (status === 200) return ok(endOf(body));
  if (status === 410) return err('its log has expired');
  return err(status === 0 ? body : `GitHub answered ${status} for its log`);
}

/** One for each failed check on the pull request's head. */
export async function readCheckLogs(
  channel: Channel,
  slug: string,
  pullId: string,
): Promise<Known<CheckLog[]>> {
  const head = only(await readChecks(channel, [pullId], 'head'));
  if (!head.ok) return head;
  // When one job of a matrix fails the others are cancelled, and their logs say nothing.
  const rank = ({ conclusion }: Check): number => Number(conclusion === 'CANCELLED');
  const failed = (head.value?.checks ?? []).filter(hasFailed).sort((a, b) => rank(a) - rank(b));
  const logs: CheckLog[] = [];
  for (const check of failed) {
    const log =
      logs.length < MOST_LOGS
        ? await logOf(channel, slug, check)
        : err(`only the first ${MOST_LOGS} logs are read`);
    logs.push({ name: check.name, log });
  }
  return ok(logs);
}
