import { dataIn } from '@codegenie/testing';
import { createHash } from 'node:crypto';
import { explorerPage } from '../src';
import { reportData } from './samples';

const tagsOf = (page) => page.replaceAll('<wbr/>', '').match(/<[a-z/!][^\s>]*/g);

test('the policy allows the page’s own script and style sheet, and nothing else', () => {
  const page = explorerPage(reportData(), '1.2.3');
  const hashOf = (tag) =>
    createHash('sha256')
      .update(new RegExp(`<${tag}>(.*?)</${tag}>`, 's').exec(page)[1])
      .digest('base64');
  expect(page).toContain(
    `"default-src 'none'; script-src 'sha256-${hashOf('script')}'; style-src 'sha256-${hashOf('style')}'; base-uri 'none'; form-action 'none'"`,
  );
});

test('the overview is in the file, for a reader who runs no script', () => {
  expect(explorerPage(reportData(), '1.2.3')).toMatch(/<h1>shop<\/h1>.*Needs attention/);
});

test('text adds no tag to the page, and comes back whole', () => {
  const odd = '</script><!-- <img onerror="a()">\u202E';
  const page = explorerPage(reportData({ name: odd, purpose: odd }), odd.slice(0, -1));
  expect(tagsOf(page)).toEqual(tagsOf(explorerPage(reportData(), '1')));
  expect([dataIn(page).name, page.includes('\u202E')]).toEqual([odd, false]);
});
