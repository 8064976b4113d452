// A pull request's title and body. People edit both, so a mark in the body records what the campaign
// last wrote, and only text that is still the same is ever replaced.
import { markdownCode } from '@codegenie/answers';
import type { DescribedPull } from '@codegenie/github';
import type { Evidence } from './evidence';
import type { Campaign } from './file';
import { markFor, shortHash } from './marks';

const LONGEST_BODY = 65_000;
const MOST_DOUBTS = 20;
const MOST_DOUBT_LENGTH = 300;

const EVIDENCE =
  /<!-- codegenie: evidence v1 (\w+) (\w+) (\w+) -->((?:(?!<!-- codegenie: evidence )[^])*?)<!-- codegenie: campaign v1 \w+ -->/;
const ANY_MARK = /<!-- codegenie: (?:campaign|evidence) v1 [\w ]+ -->/g;
/** Before there was an evidence mark, a body ended with this. */
const OLD_ENDING =
  /The condition no longer holds at (\w+)(?:, and the verify command passed)?\. Audit digest: `[^`\n]*`\n\n(<!-- codegenie: campaign v1 \w+ -->)/;

export interface Description {
  readonly title: string;
  readonly body: string;
}

export interface Proven extends Evidence {
  readonly commit: string;
  /** Of evidence that can change while the commit stays. */
  readonly revision?: string;
}

/** A body taken apart. `above` and `below` are what stands around the evidence. */
interface Parts {
  readonly isTitleOurs: boolean;
  readonly isAboveOurs: boolean;
  readonly above: string;
  readonly below: string;
}

function paragraphs(...texts: string[]): string {
  return texts
    .filter((text) => text.trim() !== '')
    .map((text) => text.replace(/^\n+/, '').trimEnd())
    .join('\n\n');
}

/** GitHub's editor saves with CRLF. */
function hashOf(text: string): string {
  return shortHash(text.replaceAll('\r\n', '\n').trim());
}

function claimOf({ query, verify, fix }: Campaign, proven: Proven): string {
  const { commit, doubts, gaps = [], auditDigest } = proven;
  const proof = doubts.length > 0 ? 'What matched is fixed' : 'The condition no longer holds';
  const plain = query.terms.length === 0 ? 'The change was gathered' : proof;
  const claim = fix ? 'The fixes were proved' : plain;
  const seen = gaps.length > 0 ? ' in what could be read' : '';
  const verified = verify ? ', and the verify command passed' : '';
  const shown = doubts.slice(0, MOST_DOUBTS);
  const list = [
    ...shown.map((doubt) => `- ${markdownCode(doubt.slice(0, MOST_DOUBT_LENGTH))}`),
    ...(doubts.length > shown.length ? [`- and ${doubts.length - shown.length} more`] : []),
  ];
  return paragraphs(
    doubts.length > 0 ? 'These may also match, and were left as they are:' : '',
    list.join('\n'),
    ...gaps.slice(0, MOST_DOUBTS),
    `${claim} at ${commit}${seen}${verified}. Audit digest: \`${auditDigest}\``,
  );
}

function bodyAround(above: string, below: string, campaign: Campaign, proven: Proven): string {
  const claim = claimOf(campaign, proven);
  const room = Math.max(0, LONGEST_BODY - above.length - below.length - claim.length);
  const { diff } = proven;
  const fitting =
    diff.length > room ? `${diff.slice(0, diff.lastIndexOf('\n', room) + 1)}\n…` : diff;
  const evidence = paragraphs(fitting, claim);
  const hashes = [campaign.title, campaign.body, evidence].map(hashOf).join(' ');
  const opening = `<!-- codegenie: evidence v1 ${hashes} -->`;
  const closing = markFor(campaign, proven.commit, proven.revision);
  return paragraphs(above, opening, evidence, closing, below);
}

/** The old mark is a hash of the title, the body and the commit, so a guess at them can be checked. */
function oldParts({ title, body }: Description, campaign: Campaign, { diff }: Proven): Parts {
  const ending = OLD_ENDING.exec(body);
  if (!ending)
    return { isTitleOurs: false, isAboveOurs: false, above: body.replace(ANY_MARK, ''), below: '' };
  const [whole, commit = '', mark] = ending;
  const above = body.slice(0, ending.index).replace(diff.trim(), '').trim();
  const wrote = (titles: string[], bodies: string[]): boolean =>
    titles.some((one) =>
      bodies.some((other) => markFor({ title: one, body: other }, commit) === mark),
    );
  return {
    isTitleOurs: wrote([title], [campaign.body, above, `${above}\n`]),
    isAboveOurs: wrote([title, campaign.title], [above, `${above}\n`]),
    above,
    below: body.slice(ending.index + whole.length),
  };
}

function partsOf({ title, body }: Description, campaign: Campaign, proven: Proven): Parts {
  const found = EVIDENCE.exec(body);
  if (!found) return oldParts({ title, body }, campaign, proven);
  const [whole, titleHash, aboveHash, evidenceHash, evidence = ''] = found;
  // Evidence that someone wrote in is theirs now. It names its commit, so it stays true.
  const edited = hashOf(evidence) === evidenceHash ? '' : evidence;
  const above = paragraphs(body.slice(0, found.index), edited);
  return {
    isTitleOurs: hashOf(title) === titleHash,
    isAboveOurs: hashOf(above) === aboveHash,
    above,
    below: body.slice(found.index + whole.length),
  };
}

export function firstDescription(campaign: Campaign, proven: Proven): Description {
  return { title: campaign.title, body: bodyAround(campaign.body, '', campaign, proven) };
}

/** It has no title if a person gave the pull request theirs. */
export function nextDescription(
  pull: Pick<DescribedPull, 'title' | 'body'>,
  campaign: Campaign,
  proven: Proven,
): { readonly title?: string; readonly body: string } {
  const current = { title: pull.title ?? campaign.title, body: pull.body.replaceAll('\r\n', '\n') };
  const { isTitleOurs, isAboveOurs, above, below } = partsOf(current, campaign, proven);
  return {
    ...(isTitleOurs && { title: campaign.title }),
    body: bodyAround(isAboveOurs ? campaign.body : above, below, campaign, proven),
  };
}
