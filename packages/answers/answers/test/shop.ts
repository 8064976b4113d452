import { collect } from '@codegenie/gather';
import { makeFolder, SHOP } from '@codegenie/testing';

export { SHOP };

export function know(files: Record<string, string> = SHOP) {
  return collect(makeFolder(files), { cache: false, home: makeFolder() });
}

export function textOf(sections) {
  return sections
    .flatMap(({ title, rows }) => [title, ...rows.map((row) => row.join(' | '))])
    .join('\n');
}
