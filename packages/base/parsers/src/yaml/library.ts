import type * as Yaml from 'yaml';
import { MAX_DEPTH, MAX_YAML_TOKENS } from '../limits';
import { lineFinder, type LineFinder } from '../lines';
import type { Node } from '../node';
import { refuse } from '../problem';
import { expand, type Expansion } from './expand';
import type { YamlOptions } from './options';

// Merges and duplicates are handled while expanding: the library's duplicate check is quadratic.
const SETTINGS = { schema: 'core', merge: false, resolveKnownTags: false, uniqueKeys: false };

/** Reads any YAML, and leaves out empty documents. */
export function readWithLibrary(text: string, options: YamlOptions): Node[] {
  const yaml = loadLibrary();
  refuseTooManyTokens(yaml, text);
  const lineAt = lineFinder(text);
  const expansion: Expansion = {
    yaml,
    text,
    lineAt,
    options,
    anchors: new Map(),
    size: 0,
    aliasedSize: 0,
    deepest: 0,
  };
  const nodes: Node[] = [];
  const tokens = boundedTokens(yaml, text, lineAt);
  for (const { errors, contents } of quietComposer(yaml).compose(tokens, true)) {
    if (errors[0] !== undefined) refuse('badYaml', lineAt(errors[0].pos[0]));
    if (contents === null || contents.range[0] === contents.range[1]) continue;
    expansion.anchors.clear();
    nodes.push(expand(expansion, contents, lineAt(contents.range[0]), 0));
  }
  return nodes;
}

function loadLibrary(): typeof Yaml {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most files never need it
  return require('yaml') as typeof Yaml;
}

/** The library builds an `Error` for every slip and warning, though only the first slip is of use. */
function quietComposer(yaml: typeof Yaml): Yaml.Composer {
  const composer = new yaml.Composer(SETTINGS);
  const report: unknown = Reflect.get(composer, 'onError');
  if (typeof report !== 'function') return composer;
  let hasSlipped = false;
  Reflect.set(composer, 'onError', (at: unknown, code: string, text: string, isWarning = false) => {
    if (isWarning || hasSlipped) return;
    hasSlipped = true;
    Reflect.apply(report, composer, [at, code, text]);
  });
  return composer;
}

/** The lexer keeps nothing, while the parser would hold hundreds of megabytes by the limit. */
function refuseTooManyTokens(yaml: typeof Yaml, text: string): void {
  // A character brings at most three empty tokens with it, so most texts need no counting.
  if (text.length * 4 <= MAX_YAML_TOKENS) return;
  const lexemes = new yaml.Lexer().lex(text);
  for (let count = 1; !lexemes.next().done; count += 1) {
    if (count > MAX_YAML_TOKENS) refuse('tooManyTokens');
  }
}

/** Stops at the limit of depth before the library's recursive composer sees the document. */
function* boundedTokens(
  yaml: typeof Yaml,
  text: string,
  lineAt: LineFinder,
): Generator<Yaml.CST.Token> {
  const parser = new yaml.Parser();
  for (const lexeme of new yaml.Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') refuse('badYaml', lineAt(token.offset));
      yield token;
    }
    // Besides open collections, the stack holds the document and one scalar.
    if (parser.stack.length > MAX_DEPTH + 2) refuse('tooDeep', lineAt(parser.offset - 1));
  }
  yield* parser.end();
}
