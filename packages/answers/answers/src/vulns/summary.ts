// The sentences that open and close an answer, in text and in Markdown.
import { SEVERITIES } from '@codegenie/advisories';
import { groupedBy, sortedOnce } from '@codegenie/probes/facts';
import { inevitableIn, type VulnsAnswer } from './answer';
import { isAdvice } from './finding';

function counted(count: number, one: string, several: string = `${one}s`): string {
  return `${count} ${count === 1 ? one : several}`;
}

function tally({ findings }: VulnsAnswer): string {
  const kinds = groupedBy(findings, (one) =>
    one.kind === 'malware' ? 'malware' : isAdvice(one) ? 'advice' : one.severity,
  );
  const words: Record<string, string> = { unknown: 'of unknown severity', advice: 'informational' };
  return ['malware', ...SEVERITIES, 'advice']
    .flatMap((kind) => {
      const count = kinds.get(kind)?.length;
      return count === undefined ? [] : `${count} ${words[kind] ?? kind}`;
    })
    .join(', ');
}

export function headlineOf(answer: VulnsAnswer): string {
  const { findings, ignored, verdict, since } = answer;
  const packages = new Set(findings.map(({ package: { name } }) => name)).size;
  const fresh = since === undefined ? '' : 'new ';
  if (findings.length > 0)
    return `${counted(findings.length, `${fresh}finding`)} in ${counted(packages, 'package')}: ${tally(answer)}`;
  if (inevitableIn(answer).length > 0)
    return 'Affected, whichever versions are installed: no lock says which they are';
  if (verdict === 'no')
    return `No ${fresh}known vulnerability${ignored.length > 0 ? ' but the ignored' : ''}`;
  if (answer.checked.length === 0) return 'Not known: nothing could be checked';
  return `Not known: no ${fresh}finding in what could be checked, but that is not everything`;
}

/** What was left out, and what was checked against what. All of it is our own text. */
export function footnotesOf({ ignored, in_other_roles: others, checked }: VulnsAnswer): string[] {
  const counts = checked.map(({ ecosystem, packages }) => `${packages} ${ecosystem}`).join(', ');
  const total = checked.reduce((sum, { advisories }) => sum + advisories, 0);
  const [oldest, later] = sortedOnce(
    checked.flatMap(({ as_of: asOf }) => asOf?.slice(0, 10) ?? []),
  );
  const date = oldest === undefined ? '' : ` of ${oldest}${later === undefined ? '' : ' or later'}`;
  return [
    ignored.length > 0 ? `${ignored.length} ignored by exceptions (--json lists them).` : [],
    others > 0 ? `${others} more in examples, fixtures and vendored code (--all shows them).` : [],
    counts
      ? `Packages checked: ${counts}, against ${counted(total, 'advisory', 'advisories')}${date}.`
      : [],
  ].flat();
}

/** The answer to "am I affected by this?". */
export function replyOf({ verdict, advisory, since }: VulnsAnswer, id: string): string {
  const what = since === undefined ? 'this repository is affected by' : 'this change brings in';
  if (verdict === 'yes') return `Yes: ${what} ${id}`;
  if (verdict === 'not_known') return `Not known: whether ${what} ${id}`;
  if (advisory?.withdrawn) return `No: ${id} was withdrawn`;
  return since === undefined
    ? `No: nothing here is affected by ${id}`
    : `No: this change does not bring in ${id}`;
}
