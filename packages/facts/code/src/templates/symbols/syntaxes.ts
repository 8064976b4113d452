// Where the code is in each kind of template. Nothing is parsed, since only the names in it are wanted.

export interface Syntax {
  /** Each match is code. It must not fail once it has started, so that it stays linear. */
  readonly code: RegExp;
  /** The family of the languages whose definitions it can name, or `''` for any. */
  readonly family: string;
  /** What in that is no code after all. By default, a string with nothing filled in. */
  readonly plain?: RegExp;
}

const BRACES = /\{\{(?!!)[^]*?(?:\}\}|$)|\{%[^]*?(?:%\}|$)/g;
const PERCENT = /<%(?![#%]|--)[^]*?(?:%>|$)/g;
const DOLLAR = /[$*#]!?\{[^}]*/g;
const FREEMARKER = /<[#@](?!--)[^>]*/g;
const VELOCITY = /\$!?[A-Za-z][\w.]*/g;

const ANGULAR_ATTRIBUTE = String.raw`\[[^\s"=]{1,80}\]|\([^\s"=]{1,80}\)|\*\w{1,80}`;
const ANGULAR_BLOCK = String.raw`@(?:if|else if|for|switch|case|defer) ?\([^{]*|@let\s[^;]*`;
const HANDLER = String.raw`\s(?:${ANGULAR_ATTRIBUTE}|data-action|(?:on|ng-|[vx]-|[@:])[\w:.-]{1,80})=`;
const IS_ANGULAR = new RegExp(String.raw`\s(?:${ANGULAR_ATTRIBUTE})=["']|${ANGULAR_BLOCK}`);

/** What the browser runs, whichever language fills in the page. */
const IN_BROWSER: Syntax = {
  code: new RegExp(
    String.raw`(?<=${HANDLER}")[^"]*|(?<=${HANDLER}')[^']*|(?<=<script\b[^<>]{0,200}>)[^]*?(?=</script|$)`,
    'g',
  ),
  family: 'javascript',
};

/** The name of an input or an output: in brackets, or before `=` in the tag of a component. */
const ANGULAR_INPUT =
  /(?<=\s[[(]{1,2})\w+(?=[\])]{1,2}=)|(?<=\s)(?!class=|style=|id=)(?=\w{1,80}=)(?<=<\w{1,40}-[^<>]{0,500})\w+/g;

export const ANGULAR: readonly Syntax[] = [
  IN_BROWSER,
  { code: BRACES, family: 'javascript' },
  { code: new RegExp(ANGULAR_BLOCK, 'g'), family: 'javascript' },
  { code: ANGULAR_INPUT, family: 'javascript' },
];

const page = (family: string, ...codes: RegExp[]): Syntax[] => [
  ...codes.map((code) => ({ code, family })),
  IN_BROWSER,
];
/** Where code has no end mark, all counts but a comment and the plain text between two tags. */
const throughout = (family: string): Syntax[] => [
  { code: /[^]+/g, family, plain: /<!--[^]*?(?:-->|$)|(?<!=)>[^<>@{}();=]*(?=<)/g },
];

/** Assembly's comments, strings, mnemonics, directives, registers and numbers. */
const NO_OPERAND =
  /"[^"\n]*"|\/\*[^]*?(?:\*\/|$(?![^]))|\/\/.*|^[ \t]*[a-z][a-z\d.]*(?![\w(:.])|[.%]\w+|\b(?:[rxwvq]?\d\w*|[xyz]mm\d+)\b/gm;

const BY_EXTENSIONS: Readonly<Record<string, readonly Syntax[]>> = {
  'html htm': [...page('', BRACES), { code: DOLLAR, family: 'jvm' }],
  'mustache hbs handlebars liquid': page('', BRACES),
  'jinja jinja2 j2': page('python', BRACES),
  twig: page('php', BRACES),
  phtml: page('php', /<\?[^]*?(?:\?>|$)/g),
  'gohtml gotmpl tmpl tpl': page('go', BRACES),
  templ: throughout('go'),
  njk: page('javascript', BRACES),
  ejs: page('javascript', PERCENT),
  pug: throughout('javascript'),
  erb: page('ruby', PERCENT),
  'haml slim builder jbuilder': throughout('ruby'),
  jsp: page('jvm', PERCENT, DOLLAR),
  'ftl ftlh': page('jvm', FREEMARKER, DOLLAR),
  vm: page('jvm', VELOCITY, DOLLAR),
  fxml: throughout('jvm'),
  'razor cshtml xaml axaml': throughout('dotnet'),
  'y yy l ll': [{ code: /[^]+/g, family: 'c' }],
  // Shell scripts have these extensions too, and what they assign may be a secret.
  'def inc': [{ code: /[^]+/g, family: 'c', plain: /"[^"\n]*"|'[^'\n]*'|(?<=\w)=\S+$/gm }],
  'S s asm': [{ code: /[^]+/g, family: 'c', plain: NO_OPERAND }],
};

const BY_EXTENSION = new Map<string, readonly Syntax[]>(
  Object.entries(BY_EXTENSIONS).flatMap(([extensions, syntaxes]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, syntaxes] as const),
  ),
);

export function syntaxesOf(text: string, extension: string): readonly Syntax[] {
  if (extension === '.html' && IS_ANGULAR.test(text)) return ANGULAR;
  return BY_EXTENSION.get(extension) ?? [];
}
