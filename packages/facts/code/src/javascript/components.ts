// The code inside a Vue, Svelte or Astro component.
import { spaces } from '../spaces';
import type { FoundImport } from './found';

interface Block {
  readonly start: number;
  readonly end: number;
  /** What Svelte's instance script and Astro's browser scripts export, no importer can have. */
  readonly canExport: boolean;
}

export interface Component {
  /** The file with its markup blanked, so that offsets and lines hold. */
  readonly code: string;
  /** The extension that the code would have in a file of its own. */
  readonly extension: string;
  /** Those that stand in the markup. */
  readonly imports: FoundImport[];
  canExportAt(offset: number): boolean;
}

export const COMPONENT_EXTENSIONS: readonly string[] = ['.vue', '.svelte', '.astro'];

const ATTRIBUTES = String.raw`((?:[^<>"']|"[^"]*"|'[^']*')*)`;
const MARKS = new RegExp(
  String.raw`<!--|<(\/?)(script|style|template|svelte:head)(?![\w-])${ATTRIBUTES}>`,
  'g',
);
const FRONT_MATTER = /^(\s*(?:<!--[^]*?-->\s*)?---)[^]*?(?=^---)/my;
const AWAITED_IMPORT = /(?<=\{#await\s{1,9}import\(\s{0,9})(["'])([^"'\n]+)\1/g;
const CODE_TYPES = /^(?:module|(?:text|application)\/(?:java|type)script)$/;
const EXTENSIONS = new Map([
  ['ts', '.ts'],
  ['typescript', '.ts'],
  ['tsx', '.tsx'],
]);

function attribute(attributes: string, name: string): string | undefined {
  const found = new RegExp(String.raw`\s${name}(?:=(?:"([^"]*)"|'([^']*)'|([^\s/]+))|(?![\w-]))`);
  const match = found.exec(attributes);
  return match ? (match[1] ?? match[2] ?? match[3] ?? '') : undefined;
}

/** Each `<script>` of the component itself: not one in a comment, a template or the page's head. */
function scriptTags(
  text: string,
  from: number,
): { attributes: string; start: number; end: number }[] {
  const tags: ReturnType<typeof scriptTags> = [];
  const marks = new RegExp(MARKS);
  let depth = 0;
  marks.lastIndex = from;
  for (let mark; (mark = marks.exec(text));) {
    const [, slash, name, attributes = ''] = mark;
    const start = marks.lastIndex;
    const isEmpty = attributes.endsWith('/');
    if (name === 'template' || name === 'svelte:head') {
      if (!isEmpty) depth = Math.max(0, depth + (slash ? -1 : 1));
    } else if (!slash) {
      const closer = isEmpty ? start : text.indexOf(name ? `</${name}` : '-->', start);
      marks.lastIndex = closer === -1 ? text.length : closer;
      if (name === 'script' && depth === 0) tags.push({ attributes, start, end: marks.lastIndex });
    }
  }
  return tags;
}

function blanked(text: string, blocks: readonly Block[]): string {
  let code = '';
  // The semicolon keeps one block's last statement apart from the next one's first.
  for (const { start, end } of blocks)
    code += `${spaces(text.slice(code.length, start - 1))};${text.slice(start, end)}`;
  return code;
}

export function componentOf(text: string, kind: string): Component {
  const front = kind === '.astro' ? new RegExp(FRONT_MATTER).exec(text) : null;
  const blocks: Block[] = front
    ? [{ start: front[1]?.length ?? 0, end: front[0].length, canExport: true }]
    : [];
  const imports: FoundImport[] = [];
  let extension = kind === '.astro' ? '.ts' : '.js';
  for (const { attributes, start, end } of scriptTags(text, front?.[0].length ?? 0)) {
    const get = (name: string): string | undefined => attribute(attributes, name);
    if (!CODE_TYPES.test(get('type') ?? 'module') || get('is:inline') !== undefined) continue;
    if (/^coffee/.test(get('lang') ?? '')) continue;
    const specifier = get('src');
    if (specifier?.startsWith('.')) imports.push({ start: start - 1, specifier, kind: 'static' });
    extension = EXTENSIONS.get(get('lang') ?? '') ?? extension;
    const isModule = get('module') !== undefined || get('context') === 'module';
    blocks.push({ start, end, canExport: kind === '.vue' || isModule });
  }
  for (const { index, 2: specifier = '' } of text.matchAll(AWAITED_IMPORT))
    imports.push({ start: index, specifier, kind: 'dynamic' });
  return {
    code: blanked(text, blocks),
    extension,
    imports,
    canExportAt: (at) => blocks.some((one) => one.canExport && one.start <= at && at < one.end),
  };
}
