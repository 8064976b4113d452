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
    const replyTo = (text) => text.startsWith('throw') ? null : { ok: true, value: text + (process.argv[2] ?? '') };
    process.send(JSON.stringify(texts.map(replyTo)));
  });
  process.send('[]');`;

async function outlined(texts: string[], { program = PROGRAM, language = javascript } = {}) {
  const outliner = openOutliner(`${makeFolder({ 'child.cjs': program })}/child.cjs`);
  try {
    const all = texts.map((text) => outliner.outline(language, Buffer.from(text), '.js'));
    return (await Promise.all(all)).map((one) => one.value ?? one.problem.code);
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
  expect(await outlined(['a', 'b'], { program: 'process.exit(1)' })).toEqual([
    inProcess,
    inProcess,
  ]);
});

test('a language with a safe parser starts a child only when there is much to do', async () => {
  const texts = ['package a', `package b${'\n'.repeat(2 ** 20)}`];
  expect(await outlined(texts, { language: go })).toEqual([inProcess, 'package b']);
});

test('closing ends a parse that hangs', async () => {
  const outliner = openOutliner(`${makeFolder({ 'child.cjs': PROGRAM })}/child.cjs`);
  const hanging = outliner.outline(javascript, Buffer.from('hang'), '.js');
  outliner.close();
  await expect(hanging).rejects.toMatchObject({ code: 'PARSER_UNAVAILABLE' });
});
