import { languageNamed, type Language } from './languages';
import { SIGNATURES } from './signatures';
import { headOf } from './source-text';

/** What a shared extension means when the content does not say otherwise. */
const EXTENSIONS_BY_DEFAULT = {
  actionscript: '.as',
  'ags script': '.asc .ash',
  al: '.al',
  'answer set programming': '.lp',
  apex: '.cls .trigger',
  assembly: '.asm .i',
  asymptote: '.asy',
  basic: '.bas',
  beef: '.bf',
  'bibtex style': '.bst',
  bikeshed: '.bs',
  bitbake: '.bb',
  brainfuck: '.b',
  c: '.h',
  'c#': '.cs .cake',
  'c++': '.cp .hh .inc',
  cairo: '.cairo',
  clips: '.clp',
  'common lisp': '.cl .lisp .lsp',
  cue: '.cue',
  cweb: '.w',
  d: '.d',
  'debian package control file': '.dsc',
  easycrypt: '.ec',
  ecl: '.ecl',
  eiffel: '.e',
  elixir: '.ex',
  'f#': '.fs',
  faust: '.dsp',
  fluent: '.ftl',
  fortran: '.f .for .fpp',
  freebasic: '.bi',
  'g-code': '.g',
  'game maker language': '.gml',
  gap: '.tst',
  gdscript: '.gd',
  'glimmer ts': '.gts',
  glsl: '.frag',
  gnuplot: '.plt',
  gosu: '.gst',
  hcl: '.workflow',
  hlsl: '.fx',
  html: '.html',
  jasmin: '.j',
  javascript: '.es .gs',
  'jetbrains mps': '.mpl .mps',
  jq: '.jq',
  kcl: '.k',
  kerboscript: '.ks',
  lean: '.lean',
  lex: '.l',
  livescript: '.ls',
  'lumerical script': '.lsf',
  m4: '.m4',
  markdown: '.md .scd',
  mask: '.mask',
  maxscript: '.ms',
  mdsvex: '.svx',
  modelica: '.mo',
  mojo: '.mojo',
  'monkey c': '.mc',
  moocode: '.moo',
  mql5: '.mqh',
  nasal: '.nas',
  nemerle: '.n',
  nickel: '.ncl',
  nl: '.nl',
  noir: '.nr',
  nushell: '.nu',
  'objective-c': '.m',
  'objective-c++': '.mm',
  ocaml: '.ml',
  odin: '.odin',
  'openedge abl': '.p',
  perl: '.cgi .fcgi .pl .pm .t',
  php: '.php',
  pkl: '.pkl',
  powerbuilder: '.pbt',
  'pro*c': '.pc',
  puppet: '.pp',
  q: '.q',
  'q#': '.qs',
  qmake: '.pro',
  r: '.r',
  rascal: '.rsc',
  reason: '.re',
  redscript: '.reds',
  "ren'py": '.rpy',
  rescript: '.res',
  roff: '.1in .1m .1x .3in .3m .3p .3pm .3qt .3x .man .mdoc',
  'ros interface': '.msg',
  rpc: '.x',
  'rpm spec': '.spec',
  ruby: '.pluginspec',
  runoff: '.rno',
  rust: '.rs',
  salt: '.sls',
  scala: '.sc',
  scheme: '.scm .ss',
  shaderlab: '.shader',
  sip: '.sip',
  skript: '.sk',
  slice: '.ice',
  smalltalk: '.st',
  smarty: '.tpl',
  solidity: '.sol',
  sql: '.sql .ddl .prc',
  starlark: '.star',
  'subrip text': '.srt',
  sway: '.sw',
  tact: '.tact',
  teal: '.tl',
  tex: '.toc',
  tsx: '.tsx',
  typescript: '.ts',
  typespec: '.tsp',
  typst: '.typ',
  'unix assembly': '.s',
  unrealscript: '.uc',
  vba: '.vba',
  verilog: '.v',
  'vim script': '.vim',
  'visual basic 6.0': '.frm',
  'wolfram language': '.wlt',
  xbase: '.ch',
  yacc: '.yy',
  // These are mostly on files that are no code at all, such as `server.log.1`.
  text: '.1 .2 .3 .4 .5 .6 .7 .8 .9 .app .fr .mod .nb .resource .sch .tag',
};

export const DEFAULTS: ReadonlyMap<string, Language | undefined> = new Map(
  Object.entries(EXTENSIONS_BY_DEFAULT).flatMap(([name, extensions]) =>
    extensions.split(' ').map((extension) => [extension, languageNamed(name)] as const),
  ),
);

type Signed = { readonly language: Language; readonly signature: RegExp };

const signed = new WeakMap<readonly Language[], readonly Signed[]>();

/** Those candidates that have a signature, in the order that they are tried in. */
function signaturesOf(candidates: readonly Language[]): readonly Signed[] {
  const found =
    signed.get(candidates) ??
    [...SIGNATURES].flatMap(([name, signature]) =>
      candidates.filter((one) => one.name === name).map((language) => ({ language, signature })),
    );
  signed.set(candidates, found);
  return found;
}

/**
 * The first candidate whose signature is in the file, if any. Its `opening` lines are enough for a
 * signature that is tied to the very start, which is all that a `.ts` file is tried on.
 */
export function recognize(
  candidates: readonly Language[],
  bytes: Uint8Array,
  opening: string,
): Language | undefined {
  let head: string | undefined;
  for (const { language, signature } of signaturesOf(candidates)) {
    const isAtStart = !signature.multiline && signature.source.startsWith('^');
    if (signature.test(isAtStart ? opening : (head ??= headOf(bytes)))) return language;
  }
  return undefined;
}
