/** It only has to differ from other runs' ids, and a secure source would cost a cached run milliseconds. */
export function newRunId(): string {
  const half = (): string =>
    Math.floor(Math.random() * 2 ** 32)
      .toString(16)
      .padStart(8, '0');
  return half() + half();
}
