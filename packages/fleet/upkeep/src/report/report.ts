import { listUnder } from '@codegenie/fleet';
import {
  byUrgency,
  judge,
  loadCases,
  loadManaged,
  triage,
  type Printed,
  type Session,
  type Triaged,
} from '@codegenie/upkeep-kit';
import { pullChecks } from '../pull-checks';
import { watchMerges, type Watched } from './watchdog';

const LANDINGS = {
  failed: 'checks failed',
  pending: 'checks are running',
  passed: 'checks passed',
  none: 'no checks have started',
};

/** What fits a terminal. The summary has the rest. */
function rowOf({ need, skipped, url, author, is_bot: isBot, title }: Triaged): string[] {
  const name = `${author ?? 'ghost'}${isBot ? ' (bot)' : ''}`;
  return skipped === null
    ? [need, url, name, title]
    : ['passed over', url, name, `${title} (${skipped})`];
}

function summaryLine(pull: Triaged): string {
  return [
    pull.url,
    pull.base,
    `checks=${pull.checks ?? 'NONE'}`,
    `review=${pull.review ?? 'NONE'}`,
    `merge=${pull.mergeable}${pull.draft ? ',DRAFT' : ''}`,
    pull.skipped === null ? `ATTENTION(${pull.need})` : `SKIP(${pull.skipped})`,
    `${pull.is_bot ? 'bot' : 'person'}:${pull.author ?? 'ghost'}`,
    pull.title,
  ].join(' ');
}

function landingLine({ name, commit = '', checks, failed }: Watched): string {
  return `${name}, merged as ${commit.slice(0, 8)}: ${LANDINGS[checks]}${failed.length > 0 ? ` (${failed.join(', ')})` : ''}`;
}

function headlineOf(due: readonly Triaged[], unselected: number, broken: number): string {
  const bots = due.filter((pull) => pull.is_bot).length;
  return [
    `${due.length} ${due.length === 1 ? 'pull request needs' : 'pull requests need'} attention${bots > 0 ? ` (${bots} from bots)` : ''}`,
    ...(broken > 0 ? [`checks failed after ${broken} of our merges`] : []),
    ...(unselected > 0 ? [`${unselected} more are open (--author '*' shows them)`] : []),
  ].join('; ');
}

export async function report(session: Session): Promise<Printed> {
  const repos = await loadManaged(session);
  const pulls: Triaged[] = [];
  for (const one of await loadCases(session, repos))
    pulls.push(triage(one, await judge(session, pullChecks(), one)));
  pulls.sort(byUrgency);
  const merged = await watchMerges(session, repos);
  const due = pulls.filter(({ skipped }) => skipped === null);
  const broken = merged.filter(({ checks }) => checks === 'failed').length;
  const isByDefault = session.run.fleet.filter.author === undefined;
  const others = repos
    .flatMap(({ openPulls }) => openPulls)
    .filter(({ author }) => isByDefault && !session.people.isAmong(author, ['@me']));
  return {
    attention: due.length + broken > 0 ? 'major' : 'none',
    headline: headlineOf(due, others.length, broken),
    details:
      listUnder('Merged in the last day', merged.map(landingLine)) +
      listUnder('Open', pulls.map(summaryLine)),
    state: { pull_requests: pulls, merged },
    rows: [...merged.map((one) => [landingLine(one)]), ...pulls.map(rowOf)],
  };
}
