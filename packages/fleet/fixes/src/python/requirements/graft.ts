// Carries what a new compilation changed over to the committed file. The rest keeps its bytes, so
// that a header, a package for another platform or pip-compile's own style survives.
import type { Move } from '../../recipe';
import { entriesOf, piecesOf, textOf, type Entry, type Piece } from './entries';

function twinOf(entry: Entry, others: readonly Entry[]): Entry | undefined {
  return others.find(({ name, version }) => name === entry.name && version === entry.version);
}

/** `base` is what the tool made of the inputs before any change, and `next` what it makes of them now. */
export function graft(
  text: string,
  base: readonly Entry[],
  next: readonly Entry[],
  moves: readonly Move[] = [],
): string {
  const ended = text.replace(/(?<=[^\n])$/, '\n');
  // A pin that was raised as text still has the hashes of its old version.
  const isRaised = (entry: Entry): boolean =>
    moves.some(({ name, to }) => name === entry.name && to === entry.version);
  const current = entriesOf(ended).filter((entry) => !isRaised(entry));
  const arriving = next.filter((entry) => !twinOf(entry, current));
  const pieces = piecesOf(ended).flatMap((piece): Piece | Piece[] => {
    if (typeof piece === 'string') return piece;
    const kept = isRaised(piece) ? undefined : twinOf(piece, next);
    if (kept)
      return kept.annotation === twinOf(piece, base)?.annotation
        ? piece
        : { ...piece, annotation: kept.annotation };
    const at = arriving.findIndex(({ name }) => name === piece.name);
    if (at >= 0) return arriving.splice(at, 1);
    return [...base, ...next].some(({ name }) => name === piece.name) ? [] : piece;
  });
  for (const entry of arriving) {
    const last = pieces.findLastIndex((one) => typeof one !== 'string');
    const after = pieces.findIndex((one) => typeof one !== 'string' && one.name > entry.name);
    pieces.splice(after >= 0 ? after : last + 1, 0, entry);
  }
  return ended === text ? textOf(pieces) : textOf(pieces).replace(/\n$/, '');
}
