// The tags that `go test` must be given for a file with a `//go:build` line to be compiled.

/** The toolchain sets these by itself. */
const AUTOMATIC =
  /^(?:aix|android|darwin|dragonfly|freebsd|hurd|illumos|ios|js|linux|nacl|netbsd|openbsd|plan9|solaris|unix|wasip1|windows|zos|386|amd64.*|arm.*|loong64|mips.*|ppc64.*|riscv64|s390x|wasm|cgo|gc|gccgo|race|msan|asan|go1\.\d+|goexperiment\..*)$/;
const MOST_TOKENS = 64;

/** The fewest custom tags that make a part true, and that make it false. */
type Ways = readonly [whenTrue: string[], whenFalse: string[]];

function both(a: string[], b: string[]): string[] {
  return [...new Set([...a, ...b])];
}

function fewer(a: string[], b: string[]): string[] {
  return b.length < a.length ? b : a;
}

export function tagsFor(constraint: string): string[] {
  const tokens = (constraint.match(/[\w.]+|&&|\|\||[!()]/g) ?? []).slice(0, MOST_TOKENS).reverse();
  const takes = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  function single(): Ways {
    if (takes('!')) {
      const [whenTrue, whenFalse] = single();
      return [whenFalse, whenTrue];
    }
    if (takes('(')) {
      const inner = any();
      takes(')');
      return inner;
    }
    const tag = tokens.pop() ?? '';
    return [AUTOMATIC.test(tag) || tag === '' ? [] : [tag], []];
  }
  function all(): Ways {
    const left = single();
    if (!takes('&&')) return left;
    const right = all();
    return [both(left[0], right[0]), fewer(left[1], right[1])];
  }
  function any(): Ways {
    const left = all();
    if (!takes('||')) return left;
    const right = any();
    return [fewer(left[0], right[0]), both(left[1], right[1])];
  }
  return any()[0];
}
