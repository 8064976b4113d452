// How each ecosystem writes "this version and no other". Each gives undefined for a wider range.

export function npmPin(range: string): string | undefined {
  return /^=?v?(\d+\.\d+\.\d+(?:-[\w.-]+)?)(?:\+[\w.-]+)?$/.exec(range.trim())?.[1];
}

/** Without `=`, or with fewer than three numbers, it is a range. */
export function cargoPin(range: string): string | undefined {
  return /^=\s*(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(range.trim())?.[1];
}

/** A go.mod names versions, never ranges. */
export function goPin(range: string): string | undefined {
  return /^v\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.test(range) ? range : undefined;
}

export function pythonPin(range: string): string | undefined {
  return /^===?\s*([\w.+!-]+)$/.exec(range)?.[1];
}

/** A bare version or `[1.0]`, but not `1.+` or `latest.release`. */
export function mavenPin(range: string): string | undefined {
  const version = range.replace(/^\[([^,]*)\]$/, '$1').replace(/!!$/, '');
  const floats = /^(LATEST|RELEASE|_)$|^latest\.|\+$/.test(version);
  return /^\w[\w.+~-]*$/.test(version) && !floats ? version : undefined;
}

export function gemPin(range: string): string | undefined {
  return /^=? ?(\d[\da-zA-Z.-]{0,127})$/.exec(range)?.[1];
}

export function composerPin(range: string): string | undefined {
  return /^={0,2}(v?\d+(?:\.\d+){1,3}(?:-(?:alpha|beta|rc|patch|p)\.?\d*)?)$/i.exec(range)?.[1];
}

/** A bare version or `[1.0]`, in NuGet's normal form. */
export function nugetPin(range: string): string | undefined {
  const text = range.trim().replace(/^\[([^,]*)\]$/, '$1');
  const [, numbers, label = ''] = /^(\d+(?:\.\d+){0,3})(-[\w.-]+)?(?:\+[\w.-]+)?$/.exec(text) ?? [];
  if (numbers === undefined) return undefined;
  const [major, minor = '0', patch = '0', revision = '0'] = numbers
    .split('.')
    .map((part) => part.replace(/^0+\B/, ''));
  return [major, minor, patch, ...(revision === '0' ? [] : [revision])].join('.') + label;
}

export function hexPin(range: string): string | undefined {
  return /^(?:==\s*)?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(range.trim())?.[1];
}

export function pubPin(range: string): string | undefined {
  return /^\d+\.\d+\.\d+(?:[-+][\w.+-]+)?$/.exec(range.trim())?.[0];
}

export function swiftPin(range: string): string | undefined {
  return /^(?:exact: |\.exact\()"([\w.+-]+)"\)?$/.exec(range)?.[1];
}

/** Whatever is not in square brackets, be it `1.3.1` or `cci.20230101`. */
export function conanPin(range: string): string | undefined {
  return /^\w[\w.+-]*$/.exec(range)?.[0];
}

/** With one `=`, it is any version that starts so. */
export function condaPin(range: string): string | undefined {
  return /^(?:==\s*)?(\d[\w.+!]*)$/.exec(range)?.[1];
}
