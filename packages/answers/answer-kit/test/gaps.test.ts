import { describeGaps, gapsFor, NotKnownError, sentencesOf, type Gap } from '../src';

const gap = (file: string, more: Partial<Gap> = {}): Gap => ({
  kind: 'no_lock',
  message: 'the transitive packages',
  remedy: 'lock them',
  hides: ['packages'],
  role: 'main',
  file,
  ...more,
});

test('gaps that differ only in their files are one notice, which counts those that it leaves out', () => {
  const gaps = [
    gap('a', { line: 2 }),
    gap('b'),
    gap('c'),
    gap('d', { files: 3 }),
    gap('e', { remedy: 'ask' }),
  ];
  expect(sentencesOf(gaps, (place) => `<${place}>`)).toEqual([
    'Not known: the transitive packages (<a:2>, <b>, <c> and 3 more). To settle it, lock them.',
    'Not known: the transitive packages (<e>). To settle it, ask.',
  ]);
  expect(describeGaps([gap('a')])).toEqual([
    { title: 'Not known: the transitive packages (a)', rows: [['to settle it, lock them']] },
  ]);
  expect(describeGaps()).toEqual([]);
});

test('an answer gets the gaps on its topics, and a failed probe does not pass for none', () => {
  const known = (errors: object[]) =>
    ({
      outputs: {
        gaps: { rawArtifacts: errors.length > 0 ? {} : { gaps: [gap('a')] }, errors, warnings: [] },
      },
      files: [],
    }) as never;
  expect(gapsFor(known([]), { topics: ['packages'] })).toEqual([gap('a')]);
  expect(gapsFor(known([]), { topics: ['owners'] })).toEqual([]);
  expect(() => gapsFor(known([{ message: 'it timed out' }]), {})).toThrow('it timed out');
});

test('what may be in a gap keeps the code of what is not found', () => {
  const error = new NotKnownError('no tea', 'look again', [gap('a')]);
  expect(error).toMatchObject({ code: 'NOT_FOUND', gaps: [{ file: 'a' }] });
});
