// What this package needs of Temporal's SDK. `sdk/index.js` gives it, and is installed apart.
import type { Ending, Plan, Receipt, Ticket } from './workflow';

export interface Server {
  readonly address: string;
  readonly namespace: string;
  readonly taskQueue: string;
  readonly tls: boolean;
  readonly apiKey?: string;
}

/** One workflow, through all its runs. Every call has a deadline. */
export interface WorkflowClient {
  /** Terminates, in the same step, any workflow of the same id. */
  start(plan: Plan): Promise<void>;
  isRunning(): Promise<boolean>;
  /** Undefined if no worker answers. */
  endingsAfter(seen: number): Promise<Ending[] | undefined>;
  acknowledge(seen: number): Promise<void>;
  terminate(): Promise<void>;
  close(): Promise<void>;
}

export interface Attempt {
  readonly number: number;
  heartbeat(): void;
}

export interface WorkerSettings {
  readonly slots: number;
  /** What it throws is kept out of the history. */
  perform(ticket: Ticket, attempt: Attempt): Promise<Receipt>;
  warn(message: string): void;
}

export interface SdkWorker {
  /** Polls until `until` resolves, and then lets its jobs end. */
  run(until: Promise<unknown>): Promise<void>;
}

export interface Sdk {
  readonly protocol: 1;
  connect(server: Server, workflowId: string): Promise<WorkflowClient>;
  openWorker(server: Server, settings: WorkerSettings): Promise<SdkWorker>;
}
