import { gapsFor, noticesOf, type Gap, type Knowledge } from '@codegenie/answer-kit';
import { counted, lines, numeral, place, table, type Chapter } from './widgets';
import { markup } from './markup';

/** The gaps that bear on the page, which shows no imports and no tests. */
export function reportGaps(knowledge: Knowledge): Gap[] {
  return gapsFor(knowledge, {
    topics: ['packages', 'versions', 'projects', 'runtimes', 'ci', 'images', 'owners'],
  });
}

/** Nothing if there are no gaps. */
export function gapsChapters(knowledge: Knowledge): Chapter[] {
  const rows = noticesOf(reportGaps(knowledge)).map(({ message, remedy, places, more }) => [
    message,
    lines([
      ...places.map((file) => place({ file })),
      ...(more > 0 ? [markup`<small>and ${numeral(more)} more</small>`] : []),
    ]),
    remedy,
  ]);
  const body = table('What this page may lack', ['Not known', 'Where', 'To settle it'], rows);
  return rows.length === 0
    ? []
    : [{ title: 'Not known', summary: counted(rows.length, 'gap'), body }];
}
