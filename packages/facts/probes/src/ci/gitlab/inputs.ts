// `$[[ inputs.name ]]`, which GitLab fills in each time that a file is included.
import { at, entriesOf, type Node } from '@codegenie/parsers';
import { flattened, shortOrLong, type Written } from '../written';

/** An array has several values. */
export type Input = { name: string; values: Written[] };

const PLACEHOLDER = /\$\[\[\s*inputs\.([\w-]+)([^\]]{0,128})\]\]/g;
const MOST_CHARS = 100_000;
const MOST_VALUES = 256;

/** Facts are cached, so what is named like a secret stays a placeholder. */
export function inputsIn(table: Node | undefined, key?: string): Input[] {
  return entriesOf(table).flatMap(([name, node]) => {
    const value = key === undefined ? node : at(node, key);
    if (!value || /passw|secret|token|credential|key$/i.test(name)) return [];
    const values = flattened(value).flatMap((item) =>
      ['name', 'job'].flatMap((field) => shortOrLong(item, field)).slice(0, 1),
    );
    return { name, values };
  });
}

/** Of GitLab's functions, only `truncate` changes what we can know of a text. */
function applied(functions: string, text: string): string {
  const [, offset, length] = /truncate\((\d+), ?(\d+)\)/.exec(functions) ?? [];
  return offset === undefined ? text : text.slice(Number(offset), Number(offset) + Number(length));
}

/** The first input of a name counts. A text with one input in it is cited where that is given. */
export function filled<Text extends Written>(written: Text, inputs: readonly Input[]): Text[] {
  const valuesOf = (name?: string): Written[] | undefined =>
    inputs.find((input) => input.name === name)?.values;
  const [first, second] = written.text.matchAll(PLACEHOLDER);
  if (!first) return [written];
  const values = second ? undefined : valuesOf(first[1]);
  if (values && values.length !== 1 && first[0] === written.text)
    return values.slice(0, MOST_VALUES).map((value) => ({ ...written, ...value }));
  let room = MOST_CHARS;
  const text = written.text.replace(PLACEHOLDER, (whole, name: string, functions: string) => {
    const value = valuesOf(name)
      ?.map((one) => one.text)
      .join(' ');
    room -= value?.length ?? 0;
    return value === undefined || room < 0 ? whole : applied(functions, value);
  });
  return [{ ...written, ...values?.[0], text }];
}
