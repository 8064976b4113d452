import { makeFolder, until } from '@codegenie/testing';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';

/** A server and its workers are slow to start, and slower to notice that one of them has died. */
export const untilSettled = (condition: () => unknown) => until(condition, 120);

export async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => String((server.address() as AddressInfo).port));
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** Temporal's own development server, in memory and on loopback. */
export async function startTemporal() {
  const [port, http, metrics] = await freePorts(3);
  const PATH = `${process.env.PATH}:${join(__dirname, '../../.ci/programs/bin')}`;
  const address = `127.0.0.1:${port}`;
  const env = { PATH, HOME: makeFolder() };
  const ports = ['--port', port, '--http-port', http, '--metrics-port', metrics];
  const argv = ['server', 'start-dev', '--headless', '--ip', '127.0.0.1', ...ports];
  const child = spawn('temporal', argv, { env, stdio: 'ignore' });
  await once(child, 'spawn').catch(() => {
    throw new Error('temporal is not installed; run .ci/install-programs');
  });
  const ended = once(child, 'close');
  const ask = (...args: string[]) =>
    JSON.parse(
      execFileSync('temporal', [...args, '--address', address, '--output', 'json'], {
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }) || 'null',
    );
  const stop = () => (child.kill('SIGKILL'), ended);
  await untilSettled(() => {
    try {
      return ask('workflow', 'list');
    } catch {
      return false;
    }
  }).catch((error) => stop().then(() => Promise.reject(error)));
  return { address, ask, stop };
}
