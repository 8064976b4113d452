import { createConnection } from '@homebridge/dbus-native';
import type { Socket } from 'node:net';

export const MessageType = { Call: 1, Return: 2, Error: 3, Signal: 4 } as const;

export interface Message {
  readonly type: number;
  readonly serial?: number | undefined;
  readonly replySerial?: number | undefined;
  readonly sender?: string | undefined;
  readonly destination?: string | undefined;
  readonly path?: string;
  readonly interface?: string;
  readonly member?: string;
  readonly errorName?: string;
  readonly signature?: string;
  readonly body?: readonly unknown[];
}

export interface Wire {
  message(message: Message): void;
  on(event: 'message', listener: (message: Message) => void): void;
  on(event: 'error', listener: (error: Error) => void): void;
}

// The library's own types leave this out.
declare module '@homebridge/dbus-native' {
  export function createConnection(options: { stream: Socket; authMethods: string[] }): Wire;
}

/**
 * Only the library's handshake and encoding are used. Left to connect, it would start the program
 * that an address names; left to serve, it throws when a panel asks for a property that is not there.
 */
export function wireOn(stream: Socket): Wire {
  return createConnection({ stream, authMethods: ['EXTERNAL'] });
}
