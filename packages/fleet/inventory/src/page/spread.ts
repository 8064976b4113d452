import { counted, markup, numeral, type Markup } from '@codegenie/answers/html';
import { sortVersions } from '@codegenie/versions';
import { schemeOf } from '../rows';
import type { Usage, Users } from './census';

const IN_SUMMARY = 5;

export const SPREAD_STYLE = markup`
.spread summary { color: inherit; text-decoration: none; }
.spread summary::marker { color: var(--accent); }
.spread summary code { margin-right: 4px; padding: 1px 6px; border-radius: 5px; background: var(--wash); white-space: nowrap; }
.spread summary i, .spread p { color: var(--soft); font-size: 12px; font-style: normal; }
.spread p { margin: 6px 0 0 14px; }
.spread p code { color: var(--ink); font-weight: 600; }
section:has(.spread) table { table-layout: fixed; }
section:has(.spread) th { width: 11%; }
section:has(.spread) th:first-child, #packages .fleet th:first-child { width: 30%; }
#packages .fleet th:is(:nth-child(2), :nth-child(3)) { width: 11%; }
section:has(.spread) th:last-child, #packages .fleet th:last-child { width: auto; }
`;

function named({ count, names }: Users): string {
  const rest = count - names.length;
  return rest > 0 ? `${names.join(', ')} and ${numeral(rest)} more` : names.join(', ');
}

/** The commonest versions, which open to at most `limit` of them, oldest first, with who uses each. */
export function spreadOf(usage: Usage, limit: number): Markup {
  const versions = sortVersions(schemeOf(usage), usage.versions.keys()).flatMap((version) => {
    const users = usage.versions.get(version);
    return users ? [{ version, users }] : [];
  });
  const chips = versions
    .toSorted((a, b) => b.users.count - a.users.count)
    .slice(0, IN_SUMMARY)
    .map(({ version, users }) => markup`<code>${version} <i>×${numeral(users.count)}</i></code> `);
  const lines = versions
    .slice(0, limit)
    .map(({ version, users }) => markup`<p><code>${version}</code> ${named(users)}</p>`);
  return markup`<details class="spread"><summary>${chips}${
    versions.length > IN_SUMMARY && markup`<i>+${numeral(versions.length - IN_SUMMARY)}</i>`
  }</summary>${lines}${
    versions.length > limit &&
    markup`<p>and ${counted(versions.length - limit, 'later version')}</p>`
  }</details>`;
}
