// Closure's `function(Cart, number): Box`, as the function type that TypeScript would write.
import type { Node } from 'oxc-parser';
import type { NodeOf } from './walker';

type Annotation = NodeOf<'TSTypeAnnotation'>;

const OPENING = /^\s*function\s*\(/;
const RECEIVER = /^\s*(?:this|new)\s*:/;
const RESULT = /^\s*:/;
/** One can be inside another, and each is scanned again. */
const LONGEST = 500;

/** The offsets of the commas between the parameters, and last of the bracket that closes them. */
function endsOfParameters(text: string, from: number): number[] | undefined {
  const ends: number[] = [];
  let depth = 0;
  for (const { 0: mark, index } of text.slice(from).matchAll(/[(<[{,}\])]|(?<!=)>/g)) {
    if (depth === 0 && (mark === ',' || mark === ')')) ends.push(from + index);
    if (depth === 0 && mark === ')') return ends;
    if (mark !== ',') depth += '(<[{'.includes(mark) ? 1 : -1;
  }
  return undefined;
}

/** `start` is the offset of `text` in its file, and `typeOf` parses a part of it. */
export function closureFunctionIn(
  text: string,
  start: number,
  typeOf: (text: string, start: number) => Node,
): Node | undefined {
  const opening = text.length < LONGEST ? OPENING.exec(text)?.[0].length : undefined;
  const ends = opening === undefined ? undefined : endsOfParameters(text, opening);
  if (opening === undefined || !ends) return undefined;

  function annotation(from: number, to: number): Annotation {
    const typeAnnotation = typeOf(
      text.slice(from, to),
      start + from,
    ) as Annotation['typeAnnotation'];
    return { type: 'TSTypeAnnotation', typeAnnotation, start: start + from, end: start + to };
  }

  const params = ends.flatMap((to, at) => {
    const from = at === 0 ? opening : (ends[at - 1] ?? 0) + 1;
    const written = text.slice(from, to);
    if (written.trim() === '') return [];
    const receiver = RECEIVER.exec(written)?.[0];
    const typeAnnotation = annotation(from + (receiver?.length ?? 0), to);
    const name = receiver === undefined ? '' : 'this';
    return {
      type: 'Identifier',
      name,
      typeAnnotation,
      start: start + from,
      end: start + to,
    } as const;
  });
  const closed = (ends.at(-1) ?? 0) + 1;
  const colon = RESULT.exec(text.slice(closed))?.[0].length ?? 0;
  const returnType = annotation(closed + colon, text.length);
  const span = { start, end: start + text.length };
  return { type: 'TSFunctionType', typeParameters: null, params, returnType, ...span };
}
