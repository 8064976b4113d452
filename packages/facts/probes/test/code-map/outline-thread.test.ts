import { ok } from '@codegenie/errors';
import { makeFolder } from '@codegenie/testing';
import { outline } from '../../src/code-map/javascript/outline';
import { javascript } from '../../src/code-map/javascript/language';
import { readOutlines } from '../../src/code-map/read-outlines';
import { startOutlineThread } from '../../src/outline-thread';
import { memoryFiles } from '../run-probe';

jest.mock('node:os', () => ({ ...jest.requireActual('node:os'), availableParallelism: () => 2 }));

const TEXTS = ["import 'a';", 'export const b = 1;'];

async function outlinedBy(onJob: string | undefined) {
  const program = `const { parentPort } = require('node:worker_threads');
    parentPort.on('message', ({ id, text }) => { ${onJob} });`;
  const folder = makeFolder(onJob === undefined ? {} : { 'thread.cjs': program });
  const thread = startOutlineThread(`${folder}/thread.cjs`);
  const results = await Promise.all(TEXTS.map((text) => thread.outline(text, '.js')));
  await thread.close();
  return results;
}

test('each file gets its own reply', async () => {
  const echo = 'parentPort.postMessage(JSON.stringify({ id, outlined: text }))';
  expect(await outlinedBy(echo)).toEqual(TEXTS);
});

test.each([
  ['is missing', undefined],
  ['throws', 'throw new Error()'],
  ['exits', 'process.exit()'],
])('if the thread %s, its files are outlined all the same', async (_, onJob) => {
  const expected = await Promise.all(TEXTS.map((text) => outline(text, '.js')));
  expect(await outlinedBy(onJob)).toEqual(expected);
});

test('once all is sent, what a slow thread has not answered is outlined here', async () => {
  const program = "require('node:worker_threads').parentPort.on('message', () => {});";
  const thread = startOutlineThread(`${makeFolder({ 'thread.cjs': program })}/thread.cjs`);
  const sent = TEXTS.map((text) => thread.outline(text, '.js'));
  await thread.share();
  const results = await Promise.all([...sent, thread.outline(TEXTS[0], '.js')]);
  await thread.close();
  const expected = [...TEXTS, TEXTS[0]].map((text) => outline(text, '.js'));
  expect(results).toEqual(await Promise.all(expected));
});

describe('reading outlines', () => {
  function setUp(count: number, length = 0) {
    const paths = Array.from({ length: count }, (_, index) => `${index}.js`);
    const tree = Object.fromEntries(paths.map((path) => [path, path.padEnd(length, '\n')]));
    const { files } = memoryFiles(tree, ['**']);
    const named = (text: string) =>
      ok({ imports: [], exports: [{ name: text.trim(), kind: 'const', line: 1 }] });
    const sent = { now: 0, most: 0 };
    const thread = {
      async outline(text: string) {
        sent.most = Math.max(sent.most, (sent.now += 1));
        await new Promise((resolve) => setTimeout(resolve, parseInt(text) % 3));
        sent.now -= 1;
        return named(text);
      },
      share: jest.fn(),
      close: jest.fn(),
    };
    const language = { ...javascript, outline: named, startThread: async () => thread };
    async function names() {
      const found = [];
      for await (const { parsed } of readOutlines(language, files, paths))
        found.push(parsed.ok && parsed.value?.outline?.exports[0]?.name);
      return found;
    }
    return { paths, sent, thread, names };
  }

  test('of a few files starts no thread', async () => {
    const { paths, sent, names } = setUp(100);
    expect([await names(), sent.most]).toEqual([paths, 0]);
  });

  test.each([
    ['small', 2500, 0, 2049],
    ['large', 500, 2 ** 15, 257],
  ])('of many %s files keeps their order, with only so many on their way', async (...given) => {
    const [, count, length, most] = given;
    const { paths, sent, thread, names } = setUp(count, length);
    expect([await names(), sent.most]).toEqual([paths, most]);
    expect(thread.share).toHaveBeenCalledTimes(1);
    expect(thread.close).toHaveBeenCalledTimes(1);
  });

  test('closes the thread after a failure', async () => {
    const { thread, names } = setUp(500);
    thread.outline = () => Promise.reject(new Error('no parser'));
    await expect(names()).rejects.toThrow('no parser');
    expect(thread.close).toHaveBeenCalledTimes(1);
  });
});
