import { makeFolder } from '@codegenie/testing';
import { go } from '../src/go/language';
import { javascript } from '../src/javascript/language';
import { openOutliner } from '../src/outlining/outliner';

jest.mock('node:os', () => ({ ...jest.requireActual('node:os'), availableParallelism: () => 2 }));

/** A child that answers with each file's text, ends itself for one that names a signal, and says that `throw` threw. */
const PROGRAM = `
  process.on('message', (jobs) => {
    const texts = jobs.map(({ bytes }) => Buffer.from(bytes).toString().trim());
    for (const text of texts) if (text.startsWith('SIG')) process.kill(process.pid, text);
    if (texts.includes('hang')) return;
    const resultOf = (text) => ({ ok: true, value: { outline: text + (process.argv[2] ?? '') } });
    process.send(texts.map((text) => text.startsWith('throw') ? null : JSON.stringify(resultOf(text))));
  });
  process.send([]);`;

function open(program = PROGRAM) {
  return openOutliner(`${makeFolder({ 'child.cjs': program })}/child.cjs`);
}

async function outline(outliner, texts: string[], language = javascript) {
  const sources = texts.map((text) => ({ language, bytes: Buffer.from(text), extension: '.js' }));
  const results = (await outliner.outline(sources)).map((json) => JSON.parse(json));
  return results.map((one) => one.value?.outline ?? one.problem.code);
}

async function outlined(texts: string[], program = PROGRAM) {
  const outliner = open(program);
  try {
    return await outline(outliner, texts);
  } finally {
    outliner.close();
  }
}

const inProcess = expect.objectContaining({ exports: [] });

test('each file gets its own reply, and a long line goes to the watched child', async () => {
  const texts = ['a', `b${' '.repeat(5000)}`, `c${'\n'.repeat(200_000)}`, 'throw a'];
  expect(await outlined(texts)).toEqual(['a', 'bwatched', 'c', inProcess]);
});

test('a crash is blamed on its file alone', async () => {
  expect(await outlined(['a', 'SIGBUS', 'b', 'SIGUSR2', 'c'])).toEqual([
    'awatched',
    'TOO_DEEP',
    'bwatched',
    'FILE_TOO_LARGE',
    'cwatched',
  ]);
});

test('a child that is killed from outside fails the run, and no file is blamed', async () => {
  await expect(outlined(['SIGKILL'])).rejects.toMatchObject({ code: 'PARSER_UNAVAILABLE' });
});

test('where no child starts, files are outlined all the same', async () => {
  expect(await outlined(['a', 'b'], 'process.exit(1)')).toEqual([inProcess, inProcess]);
});

test('a language with a safe parser starts a child only when there is much to do', async () => {
  const outliner = open();
  expect(await outline(outliner, ['package a'], go)).toEqual([inProcess]);
  const waiting = outline(outliner, ['package b'], go);
  const large = outline(outliner, [`package c${'\n'.repeat(2 ** 20)}`], go);
  expect(await Promise.all([waiting, large])).toEqual([['package b'], ['package c']]);
  outliner.close();
});

test('closing ends a parse that hangs', async () => {
  const outliner = open();
  const hanging = outline(outliner, ['hang']);
  outliner.close();
  await expect(hanging).rejects.toMatchObject({ code: 'PARSER_UNAVAILABLE' });
});

test('closing is heard between two parses in this process', async () => {
  const outliner = open();
  const first = outline(outliner, ['package a'], go);
  const second = outline(outliner, ['package b'], go);
  await first;
  outliner.close();
  await expect(second).rejects.toMatchObject({ code: 'PARSER_UNAVAILABLE' });
});

test('releasing ends the child, and a later file gets another', async () => {
  const outliner = open(PROGRAM.replace('text + ', 'process.pid + '));
  const [first] = await outline(outliner, ['a']);
  expect(await outline(outliner, ['b'])).toEqual([first]);
  outliner.release();
  const [second] = await outline(outliner, ['c']);
  outliner.close();
  expect(second).toMatch(/^\d+$/);
  expect(second).not.toBe(first);
});
