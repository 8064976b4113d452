/** Only a number that V8 looks up anew each time. A switch that changes under a second thread can crash it. */
export interface Flag {
  readonly name: string;
  readonly value: number;
  /** What V8 starts with. */
  readonly initial: number;
}

const changed: Flag[] = [];
let setFlags: ((flags: string) => void) | undefined;

function setAll(to: 'value' | 'initial'): void {
  for (const flag of changed) setFlags?.(`--${flag.name}=${flag[to]}`);
}

export async function changeFlag(flag: Flag): Promise<void> {
  setFlags ??= (await import('node:v8')).setFlagsFromString;
  changed.push(flag);
  setAll('value');
}

/** V8 takes bytecode, ours and Node's, only under the flags that it was compiled with. */
export function withInitialFlags<Value>(compile: () => Value): Value {
  setAll('initial');
  try {
    return compile();
  } finally {
    setAll('value');
  }
}
