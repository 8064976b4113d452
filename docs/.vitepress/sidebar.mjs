import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const NOT_PAGES = /^(?:\.|node_modules$|index\.md$)/;
const sortKey = ({ text }) => text.replace(/^(?:The|An?) /, '');

/** Every page below `folder` by its first heading, with a group for each folder. The guides come first. */
export function sidebarOf(folder, route = '') {
  const entries = readdirSync(folder, { withFileTypes: true }).filter(
    ({ name }) => !NOT_PAGES.test(name),
  );
  const pages = entries
    .filter(({ name }) => name.endsWith('.md'))
    .map(({ name }) => ({
      text: /^# (.+)/m.exec(readFileSync(join(folder, name), 'utf8'))?.[1] ?? name,
      link: `${route}/${name.slice(0, -'.md'.length)}`,
    }))
    .map(({ text, link }) => ({ text: text.replaceAll('`', '').replaceAll('<', '&lt;'), link }))
    .sort((a, b) => sortKey(a).localeCompare(sortKey(b), 'en'));
  const groups = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({
      text: name[0].toUpperCase() + name.slice(1),
      items: sidebarOf(join(folder, name), `${route}/${name}`),
    }))
    .filter(({ items }) => items.length > 0);
  if (route !== '') return [...pages, ...groups];
  const isGuides = ({ text }) => text === 'Guides';
  const rest = groups
    .filter((group) => !isGuides(group))
    .map((group) => ({ ...group, collapsed: true }));
  return [...groups.filter(isGuides), { text: 'Reference', items: pages }, ...rest];
}
