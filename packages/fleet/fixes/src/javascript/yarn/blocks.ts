// A yarn.lock as blocks of text, each under the descriptors that resolve to it. Yarn has no command
// that moves one descriptor to one version, but it keeps whichever block a descriptor stands over.
import type { Move } from '../../recipe';
import { allows, splitAlias, splitDescriptor } from '../specifiers';

export interface Block {
  readonly descriptors: readonly string[];
  /** The lines below the descriptors. */
  readonly body: string;
}

export function blocksIn(lock: string): { header: string; blocks: Block[] } {
  const parts = lock.split(/^(?=[^\s#])/m);
  const isBlock = (part: string): boolean => !/^(?:#|\s|"?__metadata|$)/.test(part);
  const blocks = parts.filter(isBlock).map((part) => {
    // YAML writes a long key as `? key` and `:` on two lines.
    const [head = '', long, short] = /^(?:\? (.*)\n:|(.*):)/.exec(part) ?? [];
    const body = long === undefined ? part.slice(head.length + 1) : ` ${part.slice(head.length)}`;
    const descriptors = (long ?? short ?? '').split(/,\s*/).map((one) => one.replace(/^"|"$/g, ''));
    return { descriptors, body: `${body.trimEnd()}\n` };
  });
  return { header: parts.filter((part) => !isBlock(part)).join(''), blocks };
}

export interface Dialect {
  /** Whether the block is that version of the package, from the registry. */
  holds(block: Block, name: string, version: string): boolean;
  /** The descriptors that a range can be locked under. */
  descriptorsOf(key: string, range: string): string[];
  keyOf(descriptors: readonly string[]): string;
  bodyOf(move: Move): Promise<string>;
}

/** The ranges that are to get the new version: those that had the old one and allow it, and those that are new. */
function descriptorsFor(move: Move, old: readonly string[], dialect: Dialect): string[] {
  const { name, to, askers, forced } = move;
  const asked = askers.flatMap((asker) => {
    if (asker.range === null || (asker.kind === 'package' && asker.isPeer)) return [];
    const alias =
      asker.kind === 'project'
        ? asker.declaration.alias
        : asker.kind === 'package'
          ? asker.alias
          : undefined;
    const range = forced.includes(asker) ? splitAlias(asker.range).prefix + to : asker.range;
    return dialect.descriptorsOf(alias ?? name, range);
  });
  return [...asked, ...old.filter((descriptor) => allows(splitDescriptor(descriptor)[1], to))];
}

/** Yarn then resolves what the new blocks need, and drops the descriptors that nothing asks for. */
export async function rekey(
  lock: string,
  moves: readonly Move[],
  dialect: Dialect,
): Promise<string> {
  if (moves.length === 0) return lock;
  const { header, blocks: original } = blocksIn(lock);
  const isLeft = (block: Block): boolean =>
    moves.some(({ name, from }) => dialect.holds(block, name, from));
  const settled = new Set(original.flatMap((block) => (isLeft(block) ? [] : block.descriptors)));
  const blocks = original.map((block) => ({
    ...block,
    descriptors: isLeft(block) ? [] : [...block.descriptors],
  }));
  for (const move of moves) {
    const old = original.flatMap((block) =>
      dialect.holds(block, move.name, move.from) ? block.descriptors : [],
    );
    const descriptors = [...new Set(descriptorsFor(move, old, dialect))].filter(
      (one) => !settled.has(one),
    );
    for (const descriptor of descriptors) settled.add(descriptor);
    const existing = blocks.find(
      (block) => block.descriptors.length > 0 && dialect.holds(block, move.name, move.to),
    );
    if (existing) existing.descriptors.push(...descriptors);
    else blocks.push({ descriptors, body: await dialect.bodyOf(move) });
  }
  const kept = blocks.filter(({ descriptors }) => descriptors.length > 0);
  return (
    header +
    kept.map(({ descriptors, body }) => `${dialect.keyOf(descriptors)}:\n${body}`).join('\n')
  );
}
