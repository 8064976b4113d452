import type * as Yaml from 'yaml';
import { MAX_ALIASED_VALUES, MAX_DEPTH } from '../limits';
import type { LineFinder } from '../lines';
import type { MapNode, Node, ScalarNode } from '../node';
import { refuse } from '../problem';
import type { YamlOptions } from './options';

type Anchor = { readonly node: Node; readonly size: number; readonly height: number };
type Source = Yaml.ParsedNode | null;
type Pair = Yaml.Pair<Source, Source>;

/** Aliases share their anchor's nodes, and are charged what a reader would pay to walk them. */
export type Expansion = {
  readonly yaml: typeof Yaml;
  readonly text: string;
  readonly lineAt: LineFinder;
  readonly options: YamlOptions;
  readonly anchors: Map<string, Anchor | 'open'>;
  size: number;
  aliasedSize: number;
  deepest: number;
};

const CHARACTERS_PER_VALUE = 64;
const STANDARD_TAG = /^(?:!$|tag:yaml\.org,2002:)/;

/** Turns one of the library's nodes into ours, with aliases and merge keys resolved. */
export function expand(state: Expansion, source: Source, line: number, depth: number): Node {
  if (source === null) return { kind: 'scalar', line, value: null, text: '' };
  if (state.yaml.isAlias(source)) return expandAlias(state, source, line, depth);
  if (source.anchor === undefined) return expandTagged(state, source, line, depth);

  const { size, deepest } = state;
  state.anchors.set(source.anchor, 'open');
  state.deepest = depth;
  const node = expandTagged(state, source, line, depth);
  // An anchor of the same name inside this one is the later of the two, and stays.
  if (state.anchors.get(source.anchor) === 'open') {
    const height = state.deepest - depth;
    state.anchors.set(source.anchor, { node, size: state.size - size, height });
  }
  state.deepest = Math.max(state.deepest, deepest);
  return node;
}

function expandAlias(
  state: Expansion,
  alias: Yaml.Alias.Parsed,
  line: number,
  depth: number,
): Node {
  const anchor = state.anchors.get(alias.source);
  if (anchor === undefined || anchor === 'open') refuse('badAlias', state.lineAt(alias.range[0]));
  state.size += anchor.size;
  state.aliasedSize += anchor.size;
  if (state.aliasedSize > MAX_ALIASED_VALUES) refuse('tooManyAliases', line);
  reach(state, depth + anchor.height, line);
  return { ...anchor.node, line };
}

function expandTagged(
  state: Expansion,
  source: Yaml.Scalar.Parsed | Yaml.YAMLMap.Parsed | Yaml.YAMLSeq.Parsed,
  line: number,
  depth: number,
): Node {
  let node: Node;
  state.size += 1;
  if (state.yaml.isScalar(source)) {
    node = scalarOf(source, line);
    state.size += Math.floor(node.text.length / CHARACTERS_PER_VALUE);
  } else if (state.yaml.isMap(source)) {
    reach(state, depth + 1, line);
    node = { kind: 'map', line, entries: expandPairs(state, source.items, depth + 1) };
  } else {
    reach(state, depth + 1, line);
    const items = source.items.map((item) =>
      expand(state, item, state.lineAt(item.range[0]), depth + 1),
    );
    node = { kind: 'list', line, items };
  }
  const { tag } = source;
  return tag === undefined || STANDARD_TAG.test(tag) ? node : { ...node, tag };
}

function scalarOf({ value, source: text }: Yaml.Scalar.Parsed, line: number): ScalarNode {
  const isTyped = value === null || typeof value === 'number' || typeof value === 'boolean';
  return { kind: 'scalar', line, value: isTyped ? value : text, text };
}

function expandPairs(state: Expansion, pairs: readonly Pair[], depth: number): Map<string, Node> {
  const entries = new Map<string, Node>();
  const written = new Set<string>();
  for (const pair of pairs) {
    const [start, end] = pair.key?.range ?? pair.value?.range ?? [0, 0];
    const line = state.lineAt(start);
    const key = expand(state, pair.key, line, depth);
    const name = key.kind === 'scalar' ? key.text : state.text.slice(start, end).trim();
    if (state.options.uniqueKeys && written.has(name)) refuse('duplicateKey', line);
    written.add(name);

    const value = expand(state, pair.value, line, depth);
    const isMerge = name === '<<' && state.yaml.isScalar(pair.key) && pair.key.type === 'PLAIN';
    const merged = isMerge ? mapsOf(value) : undefined;
    if (merged === undefined) entries.set(name, value);
    else for (const map of merged) addMissing(entries, map);
  }
  return entries;
}

function mapsOf(node: Node): readonly MapNode[] | undefined {
  const nodes = node.kind === 'list' ? node.items : [node];
  return nodes.every((item) => item.kind === 'map') ? nodes : undefined;
}

function addMissing(entries: Map<string, Node>, from: MapNode): void {
  for (const [key, value] of from.entries) if (!entries.has(key)) entries.set(key, value);
}

function reach(state: Expansion, depth: number, line: number): void {
  if (depth > MAX_DEPTH) refuse('tooDeep', line);
  state.deepest = Math.max(state.deepest, depth);
}
