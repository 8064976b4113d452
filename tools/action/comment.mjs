// Keeps one comment on a pull request up to date.

/** That of the workflow which this action replaces, so that its comment is carried on. */
const MARK = '<!-- codegenie:diff -->';
const LONGEST = 65_000;
const PAGE = 100;
/** What a token gets that may only read. */
const REFUSED = [403, 404];

function bodyOf(parts) {
  let room = LONGEST;
  const kept = parts.filter((part) => part.length < room && (room -= part.length + 1) >= 0);
  const rest = kept.length < parts.length ? ['The rest is in the job summary.'] : [];
  return [MARK, ...kept, ...rest].join('\n');
}

/** False if the token may not. A comment is started only with `mayStart`, but is always kept current. */
export async function keepComment({ url, number, token, parts, mayStart }) {
  async function call(method, path, data) {
    const response = await fetch(`${url}/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(data),
      signal: AbortSignal.timeout(60_000),
    });
    if (REFUSED.includes(response.status)) return undefined;
    if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}`);
    return response.json();
  }

  // Anyone can write the mark, so the author counts too.
  const isOurs = ({ user, body }) => user?.type === 'Bot' && body.startsWith(MARK);

  async function findOurs(page) {
    const comments = (await call('GET', `${number}/comments?per_page=${PAGE}&page=${page}`)) ?? [];
    return comments.find(isOurs) ?? (comments.length === PAGE ? findOurs(page + 1) : undefined);
  }

  const ours = await findOurs(1);
  if (!ours && !mayStart) return true;
  const [method, path] = ours ? ['PATCH', `comments/${ours.id}`] : ['POST', `${number}/comments`];
  return (await call(method, path, { body: bodyOf(parts) })) !== undefined;
}
