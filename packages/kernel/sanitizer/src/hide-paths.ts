/** The absolute folders that must not show in what is stored. */
export interface Places {
  readonly root: string;
  readonly home?: string;
}

const PATH_START = String.raw`(?:(?<![\w.~/-])(?:file://)?)`;
const NAME_END = String.raw`(?![\w-]|\.\w)`;
const ANY_HOME = String.raw`/(?:home|Users)/[^/\s:'"]+|/root`;

function escapeForRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** A function that makes paths in the repository relative and turns home folders into `~`. */
export function hidePaths({ root, home }: Places): (text: string) => string {
  const inRoot = new RegExp(
    `${PATH_START}${escapeForRegExp(root)}(?:(/)(?=[^\\s'"])|${NAME_END})`,
    'g',
  );
  const ownHome =
    home !== undefined && home.length > 1 ? `${escapeForRegExp(home.replace(/\/$/, ''))}|` : '';
  const inHome = new RegExp(`${PATH_START}(?:${ownHome}${ANY_HOME})${NAME_END}`, 'g');
  return (text) => {
    if (!text.includes('/')) return text;
    const relative =
      root === '/' ? text : text.replace(inRoot, (_, slash?: string) => (slash ? '' : '.'));
    return relative.replace(inHome, '~');
  };
}
