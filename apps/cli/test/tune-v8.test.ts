import { channel } from 'node:diagnostics_channel';
import { cachedDataVersionTag, setFlagsFromString } from 'node:v8';
import { tuneV8 } from '../src/tune-v8';
import { changeFlag } from '../src/v8-flags';

jest.mock('../src/v8-flags', () => ({ changeFlag: jest.fn() }));

const changed = () => jest.mocked(changeFlag).mock.calls.map(([flag]) => flag);

beforeEach(() => {
  jest.useFakeTimers();
  jest.mocked(changeFlag).mockClear();
});
afterEach(() => jest.clearAllTimers());

function withRss(megabytes: number) {
  jest.spyOn(process.memoryUsage, 'rss').mockReturnValue(megabytes * 2 ** 20);
}

test('nothing is set before the first wait, and the heap is left alone until it is large', () => {
  withRss(200);
  tuneV8('11.3.244.8');
  expect(changed()).toEqual([]);
  jest.advanceTimersByTime(1);
  expect(changed().map(({ name }) => name)).toEqual(['interrupt-budget']);
  jest.advanceTimersByTime(1000);
  expect(changed().map(({ name }) => name)).toEqual(['interrupt-budget']);
  withRss(300);
  jest.advanceTimersByTime(1000);
  expect(changed().map(({ name }) => name)).toEqual(['interrupt-budget', 'heap-growing-percent']);
});

test('WebAssembly is optimized late once tree-sitter starts', () => {
  tuneV8('11.3.244.8');
  expect(changed()).toEqual([]);
  channel('codegenie:tree-sitter').publish({});
  expect(changed()).toContainEqual(expect.objectContaining({ name: 'wasm-tiering-budget' }));
});

test('the heap grows freely in a run that reads much, but not once it is large', () => {
  const growth = () => changed().findLast(({ name }) => name === 'heap-growing-percent')?.value;
  withRss(100);
  tuneV8('11.3.244.8');
  channel('codegenie:many-reads').publish(true);
  expect(growth()).toBe(400);
  withRss(300);
  tuneV8('11.3.244.8');
  jest.advanceTimersByTime(1000);
  channel('codegenie:many-reads').publish(true);
  expect(growth()).toBe(20);
});

test("an unknown V8's optimizer is left alone", () => {
  withRss(200);
  tuneV8('99.0.1');
  jest.advanceTimersByTime(1000);
  expect(changed()).toEqual([]);
});

test('this V8 knows each flag, and takes bytecode again once it is put back', async () => {
  withRss(300);
  tuneV8();
  channel('codegenie:many-reads').publish(true);
  jest.advanceTimersByTime(1000);
  const flags = jest.requireActual('../src/v8-flags');
  const atStart = cachedDataVersionTag();
  expect.hasAssertions();
  for (const flag of changed()) {
    const before = cachedDataVersionTag();
    await flags.changeFlag(flag);
    expect(cachedDataVersionTag()).not.toBe(before);
    expect(flags.withInitialFlags(cachedDataVersionTag)).toBe(atStart);
  }
  for (const { name, initial } of changed()) setFlagsFromString(`--${name}=${initial}`);
});
