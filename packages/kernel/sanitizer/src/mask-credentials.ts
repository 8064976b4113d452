import { SECRET_WORD } from './secret-keys';

const MASK = '***';

const TOKEN_FORMATS = [
  /gh[pousr]_[A-Za-z\d]{30,}/, // GitHub
  /github_pat_\w{22,}/,
  /gl(?:pat|dt|rt|ptt|cbt)-[\w-]{20,}/, // GitLab
  /npm_[A-Za-z\d]{36,}/,
  /pypi-Ag[\w-]{50,}/,
  /rubygems_[\da-f]{48}/,
  /dckr_pat_[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}(?![A-Za-z\d])/, // AWS
  /AIza[\w-]{35}/, // Google
  /ya29\.[\w-]{30,}/,
  /xox[abeoprs]-[A-Za-z\d-]{10,}/, // Slack
  /hooks\.slack\.com\/services\/[\w/]{20,}/,
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}/, // Stripe
  /sk-(?:(?:ant|proj|svcacct)-[\w-]{20,}|[A-Za-z\d]{32,})/, // model providers
  /sq[apu]_[\da-f]{40}/, // SonarQube
  /hf_[A-Za-z\d]{30,}/,
  /hv[sb]\.[\w-]{24,}/, // Vault
  /SG\.[\w-]{20,24}\.[\w-]{39,}/, // SendGrid
  /(?<![_-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/, // JSON Web Tokens
];

/** V8 spends stack on each step of `x{8,}`, and throws on a long enough run. `x{8}x*` spends none. */
function withoutOpenCounts({ source }: RegExp): string {
  return source.replace(/(\[[^\]]+\]|\\w)\{(\d+),\}/g, '$1{$2}$1*');
}

const TOKEN = new RegExp(
  `(?<![A-Za-z\\d])(?:${TOKEN_FORMATS.map(withoutOpenCounts).join('|')})`,
  'g',
);
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[^]*?(?:-----END [A-Z ]{0,60}-----|$)/g;
// Nothing may follow this repetition or those in VALUE: their branches overlap, so a failure after
// one would backtrack exponentially. Their bounds keep the engine's stack from overflowing.
const URL_AUTHORITY = /(?<=:\/\/)(?:\$\{\{[^{}\n]{0,200}\}\}|[^\s/?#"'<>$]+|\$){1,1000}/g;
/** As in `docker://node:20@sha256:…`. */
const IMAGE_DIGEST = /@sha\d{3}:[\da-f]+$/;
// A password may hold an unescaped `/`, `?` or `#`. Digits alone before one are a port.
const URL_LOOSE_PASSWORD =
  /(?<=:\/\/)[\w.%-]{1,100}:(?![\d*]*(?:[/?#]|$)|\$)[^\s@"'<>]{1,200}(?=@(?!sha\d{3}:)[\w.-])/g;

const BARE = String.raw`\$\{\{[^{}\n]{0,200}\}\}|[^\s"'&;|)$]+|\$`;
const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
// Further in, a quote before a space or a separator closes a string that began before the value.
const VALUE = String.raw`(?:${BARE}|${QUOTED}|["'](?=\w))(?:${BARE}|(?!["'][\s,;&|)\]])(?:${QUOTED})){0,1000}`;
const GAP = String.raw`(?:[ \t]|\\\n){1,80}`;
const ASSIGNMENT = /(?<![\w.-])([\w.-]+)["']?=(?![=>~])/g;
const ASSIGNED_VALUE = new RegExp(VALUE, 'y');
const SECRET_PARAMETER = /(?:^|[_.-])(?:pass|pwd|_?auth|sig|signature)$/i;
/** Secrets that build tools give an ordinary name, as in `-Dsonar.login=` and `-Psigning.key=`. */
const TOOL_SECRET =
  /(?:sonar\w{0,5}[_.-]login|(?:store|key)pass|(?:signing|signingInMemory|publish|licen[cs]e|gpg|deploy|encryption|master|subscription|account)[_.-]?key|[_.-]pat)$/i;
/** Only in capitals, as an environment variable is: `sort_key=name` is an ordinary argument. */
const KEY_VARIABLE = /[A-Z\d]_KEY$/;

/** Each has the text to keep in its first group and the value in its second. */
const COMMAND_SECRETS = [
  String.raw`(--build-arg(?:=|${GAP})["']?[\w.-]+=)`,
  String.raw`((?<![\w-])--?[\w-]{0,40}(?:secret|token|passw(?:or)?d|passphrase|credentials?|(?:api|access|private|secret)[_-]?key)${GAP})(?![-<>\\])`,
  String.raw`((?<![\w-])--(?:[\w-]{1,40}-)?pass${GAP})(?![-<>\\])`,
  String.raw`((?:\b(?:login|sshpass)\b[^\n|;&]{0,200}? -p${GAP}|\bmysql\w{0,6} [^\n|;&]{0,200}?(?<= )-p))`,
  String.raw`((?<![\w-])--?(?:D?sonar\.login|(?:src|dest)?(?:store|key)pass|pat)${GAP})(?![-<>\\])`,
  String.raw`(\b(?:codecov\b[^\n|;&]{0,200}? -t|nuget push [^\n|;&]{0,200}?(?<= )-k|twine upload [^\n|;&]{0,200}?(?<= )-p)${GAP})`,
  String.raw`(\b(?:cargo login|snyk auth)${GAP})(?![-<>\\])`,
  String.raw`(\bcurl [^\n|;&]{0,200}?(?<= )(?:-u|--user)${GAP}["']?[^\s:]{1,100}:)`,
  String.raw`(\b(?:authorization: ?(?:bearer|basic|token) |(?:x-[\w-]{0,30}(?:token|key)|private-token): ?))`,
  String.raw`(:_(?:authToken|auth|password)["']?${GAP})`,
].map((lead) => new RegExp(`${lead}(${VALUE})`, 'gi'));

/** Each of those, and a private key, holds one of these. Prose and code mostly hold none. */
const IN_EVERY_COMMAND_SECRET = /(?<!\w)-|--|login|auth|(?:token|key):|:_/i;

/** `$TOKEN` and `${{ secrets.TOKEN }}` name a secret without showing it. */
function isReference(value: string): boolean {
  return /^["']?(?:\$\w+|\$\{[\w.]+\}|\$\{\{[^{}'"]*\}\}|\$\(.*|%\w+%|true|false|)["']?$/.test(
    value,
  );
}

function maskUrlUser(user: string, offset: number, text: string): string {
  const colon = user.indexOf(':');
  if (colon >= 0 && colon < user.length - 1)
    return isReference(user.slice(colon + 1)) ? user : MASK;
  // Over HTTP a lone user name is often a token. Over SSH it is just `git`.
  const isHttp = /https?:\/\/$/i.test(text.slice(Math.max(0, offset - 8), offset));
  return isHttp && !isReference(user.replace(/:$/, '')) ? MASK : user;
}

function maskAuthority(authority: string, offset: number, text: string): string {
  // The last `@`, since people leave one unescaped in passwords.
  const at = authority.replace(IMAGE_DIGEST, '').lastIndexOf('@');
  return at > 0
    ? maskUrlUser(authority.slice(0, at), offset, text) + authority.slice(at)
    : authority;
}

function isSecretName(name: string): boolean {
  // Java's `-D` and Gradle's `-P` run into the name of the property.
  const bare = name.replace(/^-[DP]/, '');
  return [SECRET_WORD, SECRET_PARAMETER, TOOL_SECRET, KEY_VARIABLE].some(
    (pattern) => pattern.test(name) || pattern.test(bare),
  );
}

function maskAssignments(text: string): string {
  let masked = '';
  let copied = 0;
  for (const { 0: lead, 1: name = '', index } of text.matchAll(ASSIGNMENT)) {
    if (index < copied || !isSecretName(name)) continue;
    ASSIGNED_VALUE.lastIndex = index + lead.length;
    const value = ASSIGNED_VALUE.exec(text)?.[0];
    if (value === undefined) continue;
    masked += text.slice(copied, index + lead.length) + (isReference(value) ? value : MASK);
    copied = ASSIGNED_VALUE.lastIndex;
  }
  return masked + text.slice(copied);
}

/** Masks well-known token formats and credentials in URLs: what is a secret even in a file name. */
export function maskTokens(text: string): string {
  const withoutUrls = text.includes('://')
    ? text.replace(URL_AUTHORITY, maskAuthority).replace(URL_LOOSE_PASSWORD, MASK)
    : text;
  return withoutUrls.length < 15 ? withoutUrls : withoutUrls.replace(TOKEN, MASK);
}

/** Masks tokens, private keys, URL credentials, and secret-shaped assignments and flags. */
export function maskCredentials(text: string): string {
  let masked = maskTokens(text);
  if (/[ \t]|--build-arg/.test(masked) && IN_EVERY_COMMAND_SECRET.test(masked)) {
    masked = masked.replace(PRIVATE_KEY, MASK);
    for (const pattern of COMMAND_SECRETS) {
      masked = masked.replace(pattern, (whole, lead: string, value: string) =>
        isReference(value) ? whole : lead + MASK,
      );
    }
  }
  return masked.includes('=') ? maskAssignments(masked) : masked;
}

/** In a list of arguments, a secret flag and its value are two strings. */
export function maskArgument(before: unknown, item: unknown): unknown {
  if (typeof before !== 'string' || typeof item !== 'string') return item;
  if (!before.startsWith('-') || !/^--?[\w-]+$/.test(before)) return item;
  const sample = `${before} ${item.replace(/\s/g, '_')}`;
  const masked = maskCredentials(sample);
  return masked === sample || !masked.startsWith(`${before} `)
    ? item
    : masked.slice(before.length + 1);
}
