import { err, ok, type Result } from '@codegenie/errors';

const BEGIN = '<!-- codegenie:begin -->';
const END = '<!-- codegenie:end -->';

/** Where a marker stands alone on a line, outside any code fence that only shows it. */
function placesOf(document: string, marker: string): number[] {
  const places: number[] = [];
  let fence: string | undefined;
  for (const { 0: line, index } of document.matchAll(/^.*$/gm)) {
    const opened = /^ {0,3}(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (opened !== undefined && (fence === undefined || opened.startsWith(fence)))
      fence = fence === undefined ? opened : undefined;
    else if (fence === undefined && line.trim() === marker)
      places.push(index + line.indexOf(marker));
  }
  return places;
}

/** The document with our one block holding `content`, and every other byte as it was. */
export function withBlock(document: string, content: string): Result<string, string> {
  const newline = document.includes('\r\n') ? '\r\n' : '\n';
  const block = `${BEGIN}\n\n${content}\n${END}`.replaceAll('\n', newline);
  const begins = placesOf(document, BEGIN);
  const ends = placesOf(document, END);
  const [begin] = begins;
  const [end] = ends;
  if (begin === undefined && end === undefined) {
    const gap = document === '' ? '' : newline.repeat(document.endsWith('\n') ? 1 : 2);
    const appended = document + gap + block + newline;
    return placesOf(appended, BEGIN).length === 1 ? ok(appended) : err('ends inside a code fence');
  }
  if (begin === undefined || end === undefined || end < begin || begins.length + ends.length > 2)
    return err(`must have ${BEGIN} and then ${END}, once each`);
  return ok(document.slice(0, begin) + block + document.slice(end + END.length));
}
