// Reads what git keeps in plain files. The simulator asks for refs with every request, and starting
// git each time would be most of a test's time. Whatever is packed gives undefined: ask git then.
const { existsSync, readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { inflateSync } = require('node:zlib');

const COMMIT =
  /^commit \d+\0tree (\w+)\n((?:parent \w+\n)*)author .*\ncommitter .* (\d+) [+-]\d+\n/;

const pathOfObject = (gitDir, oid) => join(gitDir, 'objects', oid.slice(0, 2), oid.slice(2));

/** Its header and its content. */
function looseObject(gitDir, oid) {
  const file = pathOfObject(gitDir, oid);
  return existsSync(file) ? inflateSync(readFileSync(file)) : undefined;
}

function looseCommit(gitDir, oid) {
  const found = COMMIT.exec(looseObject(gitDir, oid)?.toString() ?? '');
  if (!found) return undefined;
  const [, tree, parents, seconds] = found;
  return { tree, parents: parents.match(/\w{40,}/g) ?? [], seconds: Number(seconds) };
}

function refsBelow(gitDir, folder) {
  return readdirSync(join(gitDir, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return refsBelow(gitDir, name);
    return name.endsWith('.lock') ? [] : [[name, readFileSync(join(gitDir, name), 'utf8').trim()]];
  });
}

/** `[name, oid]`, in git's order. */
function looseRefs(gitDir) {
  try {
    const refs = refsBelow(gitDir, 'refs');
    if (existsSync(join(gitDir, 'packed-refs'))) return undefined;
    return refs.sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  } catch {
    // A push from another process removed one meanwhile.
    return undefined;
  }
}

module.exports = { looseCommit, looseObject, looseRefs, pathOfObject };
