import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

const { GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_SHA } = process.env;
const SOURCES = GITHUB_SHA && `${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}/blob/${GITHUB_SHA}`;

/**
 * The site holds only pages, and VitePress checks no link to another kind of file. This makes such a
 * link point at the repository, or plain text where its address is unknown, and throws if it is dead.
 */
export function linksToSources(markdown, docs) {
  markdown.core.ruler.push('links-to-sources', ({ tokens, env }) => {
    for (const inline of tokens.map(({ children }) => children ?? []))
      for (const [index, token] of inline.entries()) {
        const [href] = token.type === 'link_open' ? (token.attrGet('href') ?? '').split('#') : [];
        if (!href || /^(?:[a-z]+:|\/)/i.test(href) || !env.path) continue;
        const target = resolve(dirname(env.path), decodeURI(href));
        if (target.endsWith('.md') && !relative(docs, target).startsWith('..')) continue;
        if (!existsSync(target)) throw new Error(`dead link ${href} in ${env.relativePath}`);
        if (SOURCES) token.attrSet('href', `${SOURCES}/${relative(dirname(docs), target)}`);
        else {
          const close = inline.slice(index).find(({ type }) => type === 'link_close');
          for (const end of [token, close]) Object.assign(end, { type: 'text', content: '' });
        }
      }
  });
}

/** Throws if a built page links to a heading that does not exist, which VitePress lets pass. */
export function checkAnchors(site) {
  const read = (page) => readFileSync(join(site, page), 'utf8');
  const dead = readdirSync(site, { recursive: true })
    .filter((page) => page.endsWith('.html'))
    .flatMap((page) =>
      [...read(page).matchAll(/<a [^>]*?href="([^":#]*)#([^"]+)"/g)]
        .filter(([, path, id]) => {
          const target = path ? join(path.startsWith('/') ? '' : dirname(page), path) : page;
          const file = target.endsWith('.html') ? target : join(target, 'index.html');
          return !read(file).includes(` id="${decodeURIComponent(id)}"`);
        })
        .map(([, path, id]) => `dead link ${path}#${id} in ${page}`),
    );
  if (dead.length > 0) throw new Error(dead.join('\n'));
}
