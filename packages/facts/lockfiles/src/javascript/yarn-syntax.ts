// The syntax of Yarn 1's lock, which looks like YAML and is not.

export type Pair = [name: string, value: string];

export interface Block {
  readonly line: number;
  readonly descriptors: string[];
  version?: string;
  versionLine?: number;
  resolved?: string;
  integrity?: string;
  readonly dependencies: Pair[];
  readonly optionalDependencies: Pair[];
}

export type Reading = { readonly blocks: Block[] } | { readonly badLine: number };

function setField(block: Block, name: string | undefined, value: string, line: number): void {
  if (name === 'resolved' || name === 'integrity') block[name] = value;
  if (name !== 'version') return;
  block.version = value;
  block.versionLine = line;
}

function newBlock(line: number, descriptors: string[]): Block {
  return { line, descriptors, dependencies: [], optionalDependencies: [] };
}

function sectionOf(block: Block, name: string | undefined): Pair[] {
  return name === 'dependencies' || name === 'optionalDependencies' ? block[name] : [];
}

const WORD = String.raw`(?:"([^"\\]*)"|([^\s"#:,<=>|][^\s":,]*))`;
const ONE_WORD = new RegExp(`^${WORD}$`);
const FIELD = new RegExp(`^ {2}([a-zA-Z]+)(?::| ${WORD})$`);
const ITEM = new RegExp(`^ {4}${WORD} ${WORD}$`);

function descriptorsIn(line: string): string[] | undefined {
  if (!line.endsWith(':')) return undefined;
  const words = line.slice(0, -1).split(', ');
  const found = words.flatMap((word) => {
    const match = ONE_WORD.exec(word);
    return match?.[1] ?? match?.[2] ?? [];
  });
  return found.length === words.length ? found : undefined;
}

/** Reads the very layout that Yarn writes, and gives undefined for any other. */
export function readExactLayout(text: string): Reading | undefined {
  const blocks: Block[] = [];
  let section: Pair[] | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    if (line === '' || line.startsWith('#')) continue;
    const block = blocks.at(-1);
    if (line.startsWith('    ')) {
      const item = ITEM.exec(line);
      if (!item || !section) return undefined;
      section.push([item[1] ?? item[2] ?? '', item[3] ?? item[4] ?? '']);
    } else if (line.startsWith(' ')) {
      const field = FIELD.exec(line);
      if (!field || !block) return undefined;
      const value = field[2] ?? field[3];
      section = value === undefined ? sectionOf(block, field[1]) : undefined;
      if (value !== undefined) setField(block, field[1], value, index + 1);
    } else {
      const descriptors = descriptorsIn(line);
      if (!descriptors) return undefined;
      blocks.push(newBlock(index + 1, descriptors));
      section = undefined;
    }
  }
  return { blocks };
}

/** The position of the quote that closes the one at `start`, or -1. */
function closingQuote(line: string, start: number): number {
  for (let at = start + 1; at < line.length; at += line[at] === '\\' ? 2 : 1)
    if (line[at] === '"') return at;
  return -1;
}

/** Undefined if a quote is left open. */
function wordsIn(line: string): { words: string[]; opens: boolean } | undefined {
  const token = /[^\s":,]+|[":]/g;
  const words: string[] = [];
  let opens = false;
  for (let match = token.exec(line); match; match = token.exec(line)) {
    const [word] = match;
    if (word.startsWith('#')) break;
    opens = word === ':';
    if (word === '"') {
      const end = closingQuote(line, match.index);
      if (end < 0) return undefined;
      words.push(line.slice(match.index + 1, end).replace(/\\(["\\/])/g, '$1'));
      token.lastIndex = end + 1;
    } else if (!opens) words.push(word);
  }
  return { words, opens };
}

// Yarn takes both sides of a conflict that git left in the file.
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;

/** Takes any indentation, quoting and comments, as other tools and editors leave them. */
export function readAnyLayout(text: string): Reading {
  const blocks: Block[] = [];
  let section: { indent: number; items: Pair[] } | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    if (CONFLICT_MARK.test(line)) continue;
    const read = wordsIn(line);
    if (!read) return { badLine: index + 1 };
    const [name, value] = read.words;
    if (name === undefined) continue;
    const indent = line.search(/\S/);
    const block = blocks.at(-1);
    if (section && indent <= section.indent) section = undefined;
    if (indent === 0 && read.opens) blocks.push(newBlock(index + 1, read.words));
    else if (indent === 0 || !block) return { badLine: index + 1 };
    else if (read.opens) section ??= { indent, items: sectionOf(block, name) };
    else if (value === undefined) return { badLine: index + 1 };
    else if (section) section.items.push([name, value]);
    else setField(block, name, value, index + 1);
  }
  return { blocks };
}
