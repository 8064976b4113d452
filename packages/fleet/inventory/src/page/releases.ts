/** Their makers support and retire a major version. The others do so with a minor one. */
const BY_MAJOR = ['node', 'java', 'dotnet', 'erlang', 'otp', 'deno'];

const PIN =
  /^(?:[a-z]+-?|[~^=]=?\s*|~>\s*)?(\d+)(?:\.(\d+))?(?:\.[\dx*]+)*(?:[-+_.a-z][\w.+-]*)?$/i;
const MINIMUM = /^>=?\s*v?(\d+)(?:\.(\d+))?[\d.]*$/;

/** `20`, `20.x` and `20.6.0` are all Node 20. A minimum, a label or any other range is no one release. */
export function releaseOf(runtime: string, written: string): string | undefined {
  const text = runtime === 'java' ? written.replace(/^1\.(?=[5-8]\b)/, '') : written;
  const isMinimum = MINIMUM.test(text);
  const [, major, minor] = (isMinimum ? MINIMUM : PIN).exec(text) ?? [];
  if (major === undefined) return undefined;
  const isByMajor = BY_MAJOR.includes(runtime) || minor === undefined;
  const release = isByMajor ? major : `${major}.${minor}`;
  return isMinimum || (!isByMajor && text.startsWith('^')) ? `${release} or newer` : release;
}
