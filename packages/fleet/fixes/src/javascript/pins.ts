// pnpm and Bun move a copy when a range or an override pins it, and leave it there once the pin is gone.
import { withRanges } from '../edit/ranges';
import type { Files } from '../files';
import type { Move } from '../recipe';
import { splitAlias } from './specifiers';

/** Each project that gets a moved package asks for exactly its new version. */
export function withExactRanges(files: Files, moves: readonly Move[]): Promise<Files> {
  const edits = moves.flatMap(({ name, to, askers }) =>
    askers.flatMap((asker) =>
      asker.kind === 'project' && asker.range !== null
        ? {
            name,
            declaration: { ...asker.declaration, range: asker.range },
            range: splitAlias(asker.range).prefix + to,
          }
        : [],
    ),
  );
  return withRanges(files, edits);
}

/** As if every package that asks had to be overridden. A peer gets its copy from elsewhere. */
export function allForced(moves: readonly Move[]): Move[] {
  return moves.map((move) => ({
    ...move,
    forced: move.askers.filter((asker) => asker.kind === 'package' && !asker.isPeer),
  }));
}
