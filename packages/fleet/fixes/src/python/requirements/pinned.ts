// Pins that a person wrote, which are edited as text. Hashes are taken from the index.
import { CodegenieError } from '@codegenie/errors';
import type { Files } from '../../files';
import type { Move } from '../../recipe';
import { canonical } from '../rules';
import type { SimpleIndex } from '../simple-index';
import { entriesOf, isHashed, piecesOf, textOf, type Entry, type Piece } from './entries';

const HASHES = /((?:\s|\\\n)+)--hash[= ]\S+(?:(?:\s|\\\n)+--hash[= ]\S+)*/;

/** pip installs nothing from a file with hashes unless it lists every package that is needed. */
async function hashesFor(
  { name, to }: Move,
  file: string,
  files: Files,
  index: SimpleIndex,
): Promise<string[]> {
  const listed = entriesOf(files.text(file)).map((entry) => entry.name);
  const needed = await index.registry.requirementsOf(name, to);
  const missing = needed.find(
    (one) => !listed.includes(one.name) && !['pip', 'setuptools'].includes(one.name),
  );
  const hashes = (await index.distributionsOf(name, to)).flatMap(({ sha256 }) => sha256 ?? []);
  if (missing === undefined && hashes.length > 0) return [...new Set(hashes)].sort();
  throw new CodegenieError(
    'CHECK_FAILED',
    missing
      ? `${name} ${to} needs ${missing.name}, which has no pin and hash in ${file}`
      : `the index gives no SHA-256 for ${name} ${to}`,
    'write the file again with the tool that made its hashes',
  );
}

/** Declared pins are raised already. One in a file of constraints declares nothing, and is raised here. */
export async function withPins(
  file: string,
  files: Files,
  moves: readonly Move[],
  index: SimpleIndex,
): Promise<Files> {
  async function moved(entry: Entry): Promise<Entry> {
    const move = moves.find(
      ({ name, from, to }) => canonical(name) === entry.name && [from, to].includes(entry.version),
    );
    if (move === undefined) return entry;
    const hashes = isHashed(entry) ? await hashesFor(move, file, files, index) : [];
    const statement = entry.statement
      .replace(/(==\s*)[\w.+!-]+/, (_, operator: string) => operator + move.to)
      .replace(HASHES, (_, gap: string) =>
        hashes.map((hash) => `${gap}--hash=sha256:${hash}`).join(''),
      );
    return { ...entry, statement };
  }
  if (moves.length === 0 || !/\.(?:txt|in)$/.test(file)) return files;
  const pieces: Piece[] = [];
  for (const piece of piecesOf(files.text(file)))
    pieces.push(typeof piece === 'string' ? piece : await moved(piece));
  return files.withText(file, textOf(pieces));
}
