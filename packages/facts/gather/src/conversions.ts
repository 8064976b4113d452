// A file can differ from its blob only by what git does on checkout. `git status` calls that unchanged, but
// it can run a repository's filters, so the conversions that git has built in are undone here, and LFS's.
import type { Git } from '@codegenie/exec-allowlist';
import { bareHex, identityDigest } from '@codegenie/hashing';
import type { Commit } from '@codegenie/repo-files';
import { readFile } from '@codegenie/safe-fs';
import { join } from 'node:path';

type Attributes = ReadonlyMap<string, string>;

const LARGEST_BYTES = 500 * 2 ** 20;
const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:([\da-f]{64})\n/;

/** The answer has a path, a name and a value for each attribute. */
async function attributesOf(git: Git, files: readonly string[]): Promise<Map<string, Attributes>> {
  const { stdout } = await git.query('conversions', {
    input: files.map((file) => `${file}\0`).join(''),
  });
  const fields = stdout.toString().split('\0');
  const all = new Map<string, Map<string, string>>();
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [file = '', name = '', value = ''] = fields.slice(at, at + 3);
    if (value !== 'unspecified')
      all.set(file, (all.get(file) ?? new Map<string, string>()).set(name, value));
  }
  return all;
}

function fromEncoding(bytes: Buffer, encoding: string | undefined): Buffer {
  if (encoding === undefined) return bytes;
  const label = /^utf-?16(?:le-bom)?$/i.test(encoding)
    ? bytes[0] === 0xfe
      ? 'utf-16be'
      : 'utf-16le'
    : encoding;
  try {
    return Buffer.from(new TextDecoder(label).decode(bytes));
  } catch {
    // The file then counts as changed.
    return bytes;
  }
}

function convertsLineEnds(attributes: Attributes, hasAutoCrlf: boolean, bytes: Buffer): boolean {
  const text = attributes.get('text') ?? attributes.get('crlf');
  if (text === 'unset') return false;
  if (text === 'auto' || (text === undefined && !attributes.has('eol')))
    return (text === 'auto' || hasAutoCrlf) && !bytes.includes(0);
  return true;
}

function isCheckoutOf(
  blob: Buffer,
  bytes: Buffer,
  attributes: Attributes,
  hasAutoCrlf: boolean,
): boolean {
  if (attributes.get('filter') === 'lfs')
    return (
      LFS_POINTER.exec(blob.toString('latin1', 0, 200))?.[1] === bareHex(identityDigest(bytes))
    );
  const decoded = fromEncoding(bytes, attributes.get('working-tree-encoding'));
  let text = decoded.toString('latin1');
  if (convertsLineEnds(attributes, hasAutoCrlf, decoded)) text = text.replaceAll('\r\n', '\n');
  if (attributes.get('ident') === 'set') text = text.replace(/\$Id:[^$\n]*\$/g, '$$Id$$');
  return text === blob.toString('latin1');
}

/** Those of these files that are what a checkout of the commit would write. */
export async function onlyConverted(
  root: string,
  git: Git,
  commit: Commit,
  files: readonly string[],
): Promise<Set<string>> {
  const wanted = new Set(files);
  const differing = commit.entries.filter(({ path, kind }) => kind === 'file' && wanted.has(path));
  if (differing.length === 0) return new Set();
  const [attributes, autoCrlf] = await Promise.all([
    attributesOf(
      git,
      differing.map(({ path }) => path),
    ),
    git.query('autoCrlf'),
  ]);
  const hasAutoCrlf = /^(?:true|input|yes|on|1)$/i.test(autoCrlf.stdout.toString().trim());
  const entries = differing.filter(({ path }) => hasAutoCrlf || attributes.has(path));
  const blobs = entries.length > 0 ? await commit.read(entries) : [];
  const same = entries.filter(({ path }, at) => {
    const blob = blobs[at];
    const file = readFile(join(root, path), LARGEST_BYTES);
    return (
      blob &&
      file.ok &&
      isCheckoutOf(blob, file.value, attributes.get(path) ?? new Map(), hasAutoCrlf)
    );
  });
  return new Set(same.map(({ path }) => path));
}
