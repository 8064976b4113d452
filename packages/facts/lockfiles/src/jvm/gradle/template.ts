// Expressions become templates such as `g:a:${name}`, which are filled in once all variables are known.
import { CLOSERS, is, splitAt, type Token } from '../../script-tree';

export const UNKNOWN = '${?}';
const MAX_LENGTH = 512;

const CATALOG_SECTIONS: Readonly<Record<string, string>> = {
  Library: '',
  Version: '.versions',
  Bundle: '.bundles',
  Plugin: '.plugins',
};

/** Plugins have no accessors, and write `libs.findLibrary("a-b")` for `libs.a.b`. */
function asAccessor(source: string): string {
  if (!source.includes('.find')) return source;
  return source
    .replace(/^.*\.named\(["'](\w+)["']\)/, '$1')
    .replace(
      /\.find(Library|Version|Bundle|Plugin)\(["']([\w.-]+)["']\)/,
      (_, kind: string, alias: string) =>
        `${CATALOG_SECTIONS[kind] ?? ''}.${alias.replace(/[-_]/g, '.')}`,
    );
}

/** The variable that an expression reads, however it spells that: `rootProject.extra["x"]` is `x`. */
export function variableIn(source: string): string | undefined {
  if (source.length > MAX_LENGTH) return undefined;
  const name = asAccessor(source)
    .trim()
    .replace(/ as String$|!!$|\.(?:pluginId|requiredVersion)$/, '')
    .replace(/\.(get|toString|toInt|toInteger|asProvider|orElseThrow)\(\)/g, '')
    .replace(
      /\b(?:property|findProperty|getProperty|gradleProperty|get)\(["']([\w.-]+)["']\)/,
      '$1',
    )
    .replace(/\[["']([\w.-]+)["']\]/g, '.$1')
    .replace(/^(?:(?:rootProject|project|ext|extra|properties|providers)\.)+/, '');
  return /^\w[\w.-]*$/.test(name) ? name : undefined;
}

export function sourceOf(tokens: readonly Token[]): string {
  return tokens
    .map(({ kind, text, items }, index) => {
      if (kind === 'group')
        return text === '{' ? '{}' : `${text}${sourceOf(items)}${CLOSERS.get(text) ?? ''}`;
      if (kind === 'string') return `"${text}"`;
      return kind === 'word' && index > 0 && !is(tokens[index - 1], 'symbol') ? ` ${text}` : text;
    })
    .join('');
}

function placeholder(source: string): string {
  return `\${${variableIn(source) ?? '?'}}`;
}

function termOf(tokens: readonly Token[]): string {
  const [first] = tokens;
  if (first && tokens.length === 1) {
    if (is(first, 'group', '(')) return templateOf(first.items);
    if (first.kind === 'word' && /^\d/.test(first.text)) return first.text;
    if (first.kind === 'string' && first.text.length <= MAX_LENGTH)
      return first.text.replace(
        /\$\{([^{}]*)\}|\$(\w+(?:\.[A-Za-z_]\w*)*)/g,
        (_, braced?: string, bare?: string) => placeholder(braced ?? bare ?? ''),
      );
  }
  return placeholder(sourceOf(tokens));
}

export function templateOf(tokens: readonly Token[] | undefined): string {
  const only = tokens?.length === 1 ? tokens[0] : undefined;
  if (only?.kind === 'string' && only.text.length <= MAX_LENGTH && !only.text.includes('$'))
    return only.text || UNKNOWN;
  return (
    splitAt(tokens ?? [], '+')
      .map(termOf)
      .join('') || UNKNOWN
  );
}

export function literalOf(tokens: readonly Token[] | undefined): string | undefined {
  const template = templateOf(tokens);
  return template.includes('$') ? undefined : template;
}

/** The path in `'x'`, `file('x')`, `"$rootDir/x"` or `new File(rootDir, 'x')`. */
export function pathIn(
  tokens: readonly Token[],
): { path: string; isFromRoot: boolean } | undefined {
  const source = sourceOf(tokens);
  const parts = source.length > MAX_LENGTH ? [] : source.split('"');
  if (parts.length !== 3) return undefined;
  const path = (parts[1] ?? '').replace(/^\$\{?[\w.]*(?:rootDir|projectDir|settingsDir)\}?\//, '');
  return path.includes('$')
    ? undefined
    : { path, isFromRoot: /\broot(Dir|Project)\b/.test(source) };
}
