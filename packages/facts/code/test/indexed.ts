import { inMemory } from '@codegenie/lockfiles';
import { forgetfulSteps } from '@codegenie/probe-contract';
import { openSymbols } from '@codegenie/symbols';
import { indexSymbols, SYMBOL_LANGUAGES } from '../src/symbols';

const MARK = /(?:\/\/|#|<!--) →([^\n]*?)(?: -->)?$/;

export const identify = (name: string) => ({
  dialect: '',
  of(bytes: Uint8Array) {
    const extension = new RegExp(`[.{,]${name.split('.').at(-1)}(?:[,}]|$)`);
    const language = SYMBOL_LANGUAGES.find(({ sources }) => extension.test(sources.join()));
    return { group: language.names[0], generated: false, lines: () => bytes.length };
  },
});

export async function indexed(tree: Record<string, string>) {
  const steps = forgetfulSteps({ ...inMemory(tree), roleOf: () => 'main' });
  const { parts, warnings } = await indexSymbols(steps, identify, new AbortController().signal);
  const facts = steps.join(parts);
  const rowsOf = (list: string, batch: number) => {
    const start = facts.batches.slice(0, batch).flatMap(({ files }) => files).length;
    return facts[list].slice(start).map((row) => JSON.stringify(row));
  };
  const symbols = openSymbols({ ...facts, rowsOf });
  return { symbols, warnings, all: symbols.files.flatMap((file) => symbols.definedIn(file)) };
}

/**
 * Checks the marks in a tree. A line that ends in the comment `→ Cart.total Box.total?` uses the first
 * exactly and the second possibly. Every other use of a definition named `total` is an error.
 * `@3` picks the overload on line 3, and a mark may leave out the start of a qualified name.
 */
export async function expectMarks(tree: Record<string, string>, { mayBeBroken = false } = {}) {
  const { symbols, all, warnings } = await indexed(tree);
  if (!mayBeBroken) expect(warnings).toEqual([]);
  const labelOf = ({ qualified_name: name, file, line }) => `${name} (${file}:${line})`;
  const names = new Set<string>();
  const marked = new Set();
  const expected = Object.entries(tree).flatMap(([file, text]) =>
    text.split('\n').flatMap((code, at) =>
      (MARK.exec(code)?.[1].match(/\S+/g) ?? []).map((mark) => {
        const [, name, line, doubt] = /^(.+?)(?:@(\d+))?(\?)?$/.exec(mark);
        const meant = line
          ? all.filter((one) => `.${one.qualified_name}`.endsWith(`.${name}`) && one.line === +line)
          : symbols.named(name);
        if (meant.length !== 1)
          throw new Error(`${mark} means ${meant.map(labelOf).join() || 'nothing'}`);
        names.add(meant[0].name);
        marked.add(meant[0]);
        return `${file}:${at + 1} ${doubt ? 'possible' : 'exact'} ${labelOf(meant[0])}`;
      }),
    ),
  );
  const targets = [...names].flatMap((name) => {
    const named = symbols.named(name);
    // A bare name leaves these out.
    const others = all.filter((one) => one.kind === 'constructor' || marked.has(one));
    return [...new Set([...named, ...others])].filter((one) => one.name === name);
  });
  const found = targets.flatMap((target) =>
    symbols
      .references(target)
      .filter(({ kind }) => kind !== 'import')
      .map(({ file, line, certainty }) => `${file}:${line} ${certainty} ${labelOf(target)}`),
  );
  expect(expected.length).toBeGreaterThan(0);
  expect(found.sort()).toEqual(expected.sort());
}
