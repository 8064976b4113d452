import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitepress';
import { checkAnchors, linksToSources } from './links.mjs';
import { sidebarOf } from './sidebar.mjs';

const docs = fileURLToPath(new URL('..', import.meta.url));

/** As GitHub does it, so that a link to a heading works in both places. */
const slugify = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

export default defineConfig({
  title: 'codegenie',
  description: 'The truth about a repository, for engineers and coding agents',
  themeConfig: { sidebar: sidebarOf(docs), search: { provider: 'local' }, outline: [2, 3] },
  markdown: {
    anchor: { slugify },
    // The pages are plain Markdown, in which braces mean nothing.
    attrs: { disable: true },
    config(markdown) {
      markdown.use(linksToSources, docs);
      markdown.renderer.rules.code_inline = (tokens, index) =>
        `<code v-pre>${markdown.utils.escapeHtml(tokens[index].content)}</code>`;
    },
  },
  buildEnd: ({ outDir }) => checkAnchors(outDir),
});
