// The edits that the benchmark makes, to a typical file of a repository's commonest language.
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

const factsOf = (out, probe) =>
  JSON.parse(readFileSync(join(out, `context/raw/${probe}.json`), 'utf8'));

/** By extension: an import of this specifier. */
const IMPORTS = {
  '.go': (specifier) => `import _ "${specifier}"`,
  '.java': (specifier) => `import ${specifier};`,
  '.py': (specifier) => `import ${specifier}`,
  '.rs': (specifier) => `use ${specifier};`,
};
const scriptImport = (specifier) => `import '${specifier}';`;

function commonest(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** `out` holds the repository's facts. */
export function editsIn(root, out) {
  const { files, imports } = factsOf(out, 'code_map');
  const tests = new Set(factsOf(out, 'test_inventory').files.map(({ file }) => file));
  const importers = new Set(imports.filter(({ target }) => target).map(({ file }) => file));
  const own = files.filter(
    ({ file, role, generated }) => role === 'main' && !generated && importers.has(file),
  );
  const extension = commonest(own.map(({ file }) => extname(file)));
  const middleOf = (isTest) => {
    const some = own.filter(
      ({ file }) => extname(file) === extension && tests.has(file) === isTest,
    );
    return some[some.length >> 1]?.file;
  };
  const source = middleOf(false);
  if (source === undefined) throw new Error('the repository has no source file to edit');
  const path = join(root, source);
  // Those of its neighbours, so that even a relative one resolves.
  const specifiers = imports
    .filter(({ file, target }) => target && dirname(file) === dirname(source))
    .map(({ specifier }) => specifier);
  let count = 0;
  const comment = () => `${extension === '.py' ? '#' : '//'} note ${(count += 1)}\n`;
  const rewrite = (change) => writeFileSync(path, change(readFileSync(path, 'utf8')));
  const anImport = () =>
    (IMPORTS[extension] ?? scriptImport)(specifiers[(count += 1) % specifiers.length]);
  return {
    source,
    commentAtEnd: () => appendFileSync(path, comment()),
    commentAtTop: () => rewrite((text) => comment() + text),
    addImport: () =>
      rewrite((text) => text.replace(/^(?=import |use |from )|$(?![^])/m, `${anImport()}\n`)),
    commentInTest: () => appendFileSync(join(root, middleOf(true) ?? source), comment()),
    addFile: () =>
      writeFileSync(join(dirname(path), `Added${(count += 1)}${extension}`), readFileSync(path)),
  };
}
