/** NuGet's normal form of a bare version or `[1.0]`, which are pins. A range or a `*` gives null. */
export function pinOf(range: string | null | undefined): string | null {
  const text = range?.trim().replace(/^\[([^,]*)\]$/, '$1') ?? '';
  const [, numbers, label = ''] = /^(\d+(?:\.\d+){0,3})(-[\w.-]+)?(?:\+[\w.-]+)?$/.exec(text) ?? [];
  if (numbers === undefined) return null;
  const [major, minor = '0', patch = '0', revision = '0'] = numbers
    .split('.')
    .map((part) => part.replace(/^0+\B/, ''));
  return [major, minor, patch, ...(revision === '0' ? [] : [revision])].join('.') + label;
}

/** The lowest version that a range allows, as `1.0` and `[1.0.0, )` both spell it. */
export function floorOf(range: string | null): string | undefined {
  return pinOf(range?.replace(/^\[([^,]*),.*/s, '$1'))?.toLowerCase();
}
