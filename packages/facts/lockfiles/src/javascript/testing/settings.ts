// The literal settings of a config file in JavaScript, JSON or YAML. Nothing is run.
import { ok } from '@codegenie/errors';
import { at, parseYaml, textsOf } from '@codegenie/parsers';
import { textReader } from '@codegenie/probe-kit';

export type Setting = {
  /** With the keys around it: `test.include`. Within an inline project, from that project on. */
  key: string;
  /** 0 outside any inline project. */
  project: number;
  /** A regular expression is its source, after `regex:`. */
  values: string[];
  /** Whether there is more to it than its literals. */
  isPartial: boolean;
};

const WANTED =
  /^(?:(?:jest|mocha|ava|test|e2e|component)\.)?(?:testMatch|testRegex|testPathIgnorePatterns|modulePathIgnorePatterns|testIgnore|testDir|rootDir|roots|root|dir|include|includeSource|exclude|ignore|spec|specPattern|excludeSpecPattern|recursive|extension|files|projects)$/;

const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.|[^\\'\n])*'?|"(?:\\.|[^\\"\n])*"?|`(?:\\[^]|[^\\`])*`?|(?<=[:[,(=]\s{0,40})\/(?:\\.|\[[^\]\n]{0,40}\]|[^\\/[\n]){1,400}\/|[\w$]+|\S/g;
const LONGEST = 200_000;
const DEEPEST = 40;

interface Frame {
  readonly bracket: string;
  readonly path: string;
  readonly project: number;
  /** The key whose value is being read, in an object. */
  key?: string | undefined;
  setting?: Setting | undefined;
}

function literalOf(token: string): string | undefined {
  if (token.length > 2 && token.startsWith('/')) return `regex:${token.slice(1, -1)}`;
  if (token === 'true') return token;
  if (!/^['"`]/.test(token) || (token.startsWith('`') && token.includes('${'))) return undefined;
  return token.slice(1, -1).replace(/\\(.)/g, '$1');
}

const pathOf = ({ path, key }: Frame): string => [path, key].filter(Boolean).join('.');

function opened(bracket: string, parent: Frame, position: number): Frame {
  const path = pathOf(parent);
  if (bracket === '{' && /^(?:(?:test|jest)\.)?projects$/.test(path))
    return { bracket, path: path.startsWith('jest') ? 'jest' : '', project: position };
  // Only the items of the list itself are values, not what is in a call or a condition.
  const setting = bracket === '[' && parent.bracket === '{' ? parent.setting : undefined;
  if (parent.setting && !setting) parent.setting.isPartial = true;
  return { bracket, path, project: parent.project, setting };
}

function settingsOf(text: string): Setting[] {
  const tokens = (text.slice(0, LONGEST).match(TOKEN) ?? []).filter(
    (token) => !/^\/[/*]/.test(token),
  );
  const settings: Setting[] = [];
  const outer: Frame[] = [];
  let frame: Frame = { bracket: '', path: '', project: 0 };
  for (const [index, token] of tokens.entries()) {
    if (/^[{[(]$/.test(token)) {
      if (outer.push(frame) > DEEPEST) break;
      frame = opened(token, frame, index + 1);
    } else if (/^[}\])]$/.test(token)) frame = outer.pop() ?? frame;
    else if (token === ',') {
      if (frame.bracket === '{') frame.key = frame.setting = undefined;
    } else if (
      frame.bracket === '{' &&
      tokens[index + 1] === ':' &&
      /^[{,]$/.test(tokens[index - 1] ?? '')
    ) {
      frame.key = literalOf(token) ?? token;
      const key = pathOf(frame);
      if (WANTED.test(key))
        settings.push(
          (frame.setting = { key, project: frame.project, values: [], isPartial: false }),
        );
    } else if (frame.setting && token !== ':') {
      const isAlone =
        /^[:[,]$/.test(tokens[index - 1] ?? '') && /^[\]},]$/.test(tokens[index + 1] ?? '');
      const literal = isAlone ? literalOf(token) : undefined;
      if (literal === undefined) frame.setting.isPartial = true;
      else frame.setting.values.push(literal);
    }
  }
  return settings;
}

export const scriptSettings = textReader('script-settings', (text) => ok(settingsOf(text)));

export const yamlSettings = textReader<Setting[]>('yaml-settings', (text) => {
  const parsed = parseYaml(text);
  if (!parsed.ok) return parsed;
  return ok(
    ['spec', 'ignore', 'exclude', 'recursive', 'extension']
      .filter((key) => at(parsed.value, key))
      .map((key) => ({
        key,
        project: 0,
        values: textsOf(at(parsed.value, key)),
        isPartial: false,
      })),
  );
});
