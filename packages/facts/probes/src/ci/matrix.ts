import { entriesOf, oneOrMany, type Node } from '@codegenie/parsers';
import { groupedBy } from '@codegenie/probe-kit';
import { writtenIn, type Written } from './written';

/** One value of one axis. */
export type Cell = Written & { axis: string };

/** The cells of a map of axes. The fields of an object are axes too, such as `target.os`. */
export function cellsOf(axes: Node | undefined, prefix = ''): Cell[] {
  return entriesOf(axes).flatMap(([key, values]) =>
    oneOrMany(values).flatMap((value) => {
      const axis = prefix + key;
      if (/^(?:env|environment|secrets?)$/.test(key) && value.kind === 'map') return [];
      if (value.kind === 'map') return cellsOf(value, `${axis}.`);
      return writtenIn(value).map((written) => ({ ...written, axis }));
    }),
  );
}

// `${{ matrix.x }}` and `{{matrix.x}}`, `<< parameters.x >>`, `$(x)`, `${x}`, and `$x`.
const PLACEHOLDER =
  /\$?\{\{ ?(matrix(?:\.[\w.-]+|\['[\w-]+'\])?) ?\}\}|<< ?(?:parameters|matrix)\.([\w-]+) ?>>|\$\(([\w.]+)\)|\$\{(\w+)\}|\$(\w+)/g;

/** GitHub allows no more jobs in a matrix. */
const MOST_VALUES = 256;

/** Makes a function that gives a text once for each value of the one axis in it, at that value's line. */
export function expanderOf(cells: readonly Cell[]): (written: Written) => Written[] {
  const axes = groupedBy(cells, ({ axis }) => axis);
  return (written) => {
    const [match, another] = written.text.matchAll(PLACEHOLDER);
    if (!match || another) return [written];
    const name = match
      .slice(1)
      .join('')
      .replace(/^matrix(?:\.|\[')|'\]$/g, '');
    const values = axes.get(name)?.slice(0, MOST_VALUES);
    const filled = values?.map(({ axis: _axis, ...value }) => ({
      ...value,
      text: written.text.replace(match[0], () => value.text),
    }));
    return filled ?? [written];
  };
}
