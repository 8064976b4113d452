// Writes commits as `git fast-import` would, with the same ids. Most tests make several, and each
// would start git twice. Whatever is packed gives undefined, as in loose-files.js: ask git then.
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, renameSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { deflateSync } = require('node:zlib');
const { looseCommit, looseObject, pathOfObject } = require('./loose-files');

const FOLDER = '40000';
const FILE = '100644';
const TREE_ENTRY = /(\d+) ([^\0]+)\0([^]{20})/g;
/** Git has rules for quoted, empty and other odd names, so those are left to it. */
const PLAIN_PATH = /^(?:(?!\.+(?:\/|$))[\w.@+-]+(?:\/(?!$)|$))+$/;

function writeObject(gitDir, type, content) {
  const bytes = Buffer.concat([Buffer.from(`${type} ${content.length}\0`), content]);
  const oid = createHash('sha1').update(bytes).digest('hex');
  const file = pathOfObject(gitDir, oid);
  if (existsSync(file)) return oid;
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${gitDir}/objects/tmp_obj`, deflateSync(bytes));
  renameSync(`${gitDir}/objects/tmp_obj`, file);
  return oid;
}

/** Name → `{ mode, oid }`. Names are read as Latin-1, which keeps their bytes and their order. */
function readTree(gitDir, oid) {
  const text = looseObject(gitDir, oid)?.toString('latin1');
  if (text === undefined) return undefined;
  const entries = Array.from(text.slice(text.indexOf('\0')).matchAll(TREE_ENTRY));
  return new Map(
    entries.map(([, mode, name, id]) => [
      name,
      { mode, oid: Buffer.from(id, 'latin1').toString('hex') },
    ]),
  );
}

function writeTree(gitDir, entries) {
  const keyOf = ([name, { mode }]) => (mode === FOLDER ? `${name}/` : name);
  const parts = [...entries]
    .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
    .flatMap(([name, { mode, oid }]) => [
      Buffer.from(`${mode} ${name}\0`, 'latin1'),
      Buffer.from(oid, 'hex'),
    ]);
  return writeObject(gitDir, 'tree', Buffer.concat(parts));
}

/** Puts a file in `entries`, or removes it if `text` is null. False if a folder on its way is packed. */
function change(gitDir, entries, [name, ...rest], text) {
  if (rest.length === 0) {
    if (text === null) entries.delete(name);
    else entries.set(name, { mode: FILE, oid: writeObject(gitDir, 'blob', Buffer.from(text)) });
    return true;
  }
  const isFolder = entries.get(name)?.mode === FOLDER;
  const below = isFolder ? readTree(gitDir, entries.get(name).oid) : new Map();
  if (!below || !change(gitDir, below, rest, text)) return false;
  if (below.size > 0) entries.set(name, { mode: FOLDER, oid: writeTree(gitDir, below) });
  else if (isFolder) entries.delete(name);
  return true;
}

/** The new commit's id. No ref is moved. */
function writeLooseCommit(gitDir, { from, files, committer, message }) {
  const parent = from && looseCommit(gitDir, from);
  const entries = from ? parent && readTree(gitDir, parent.tree) : new Map();
  if (!entries) return undefined;
  for (const [path, text] of Object.entries(files)) {
    if (!PLAIN_PATH.test(path) || !change(gitDir, entries, path.split('/'), text)) return undefined;
  }
  const lines = [
    `tree ${writeTree(gitDir, entries)}`,
    ...(from ? [`parent ${from}`] : []),
    `author ${committer}`,
    `committer ${committer}`,
  ];
  return writeObject(gitDir, 'commit', Buffer.from(`${lines.join('\n')}\n\n${message}`));
}

module.exports = { writeLooseCommit };
