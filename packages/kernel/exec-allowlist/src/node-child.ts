import { environmentFor } from './environment';
import { startGroup } from './process-group';

const KEPT_OUTPUT_CHARS = 4096;
/** A process that left the group can hold the pipes open for ever. */
const DRAIN_MS = 100;

export interface NodeChildOptions {
  readonly cwd: string;
  /** `Infinity` leaves Node's own limit. The child then starts sooner, since any V8 flag voids Node's bytecode. */
  readonly heapMb: number;
  /** `advanced` also carries bytes. */
  readonly serialization?: 'json' | 'advanced';
  readonly onMessage: (message: unknown) => void;
}

export interface NodeChild {
  /** Sends JSON. After the child has ended, it does nothing. */
  send(message: object): void;
  /** Ends the child and all that it started. */
  kill(): void;
  /** Never rejects. `output` is the end of what it printed. */
  readonly ended: Promise<{ exitCode: number | null; signal: string | null; output: string }>;
}

/** Runs a script in this Node, with a heap limit, a closed stdin, a bare environment and a JSON channel. */
export function startNodeChild(
  script: string,
  args: readonly string[],
  { cwd, heapMb, serialization, onMessage }: NodeChildOptions,
): NodeChild {
  const flags = heapMb === Infinity ? [] : [`--max-old-space-size=${Math.ceil(heapMb)}`];
  const { child, kill } = startGroup(process.execPath, [...flags, script, ...args], {
    cwd,
    serialization,
    env: environmentFor('node'),
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream
      ?.setEncoding('utf8')
      .on('data', (text: string) => (output = (output + text).slice(-KEPT_OUTPUT_CHARS)));
  }
  child.on('message', onMessage);
  const ended: NodeChild['ended'] = new Promise((resolve) => {
    const end = (): void => resolve({ exitCode: child.exitCode, signal: child.signalCode, output });
    child.on('error', end).once('close', end);
    child.once('exit', () => setTimeout(end, DRAIN_MS).unref());
  });
  const send = (message: object): void => {
    if (child.connected) child.send(message, () => undefined);
  };
  return { send, kill, ended };
}
