import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { posix } from 'node:path';
import { readEach } from '../read-files';
import { sortedOnce } from '../rows';
import { compose, type WrittenService } from './compose';
import type { Service } from './facts';
import { COMPOSE_FILES } from './inputs';

const LONGEST_CHAIN = 20;

/** Services of every Compose file, each with what it takes from the one that it `extends`. */
export async function findServices(files: ProbeFiles, warnings: Diagnostic[]): Promise<Service[]> {
  const known = new Map<string, ReadonlyMap<string, WrittenService>>();

  async function servicesIn(file: string): Promise<ReadonlyMap<string, WrittenService>> {
    let services = known.get(file);
    if (!services) {
      const written = (await files.follow(file))
        ? (await readEach(files, [file], compose, warnings)).get(file)
        : undefined;
      known.set(file, (services = new Map(written?.map((service) => [service.name, service]))));
    }
    return services;
  }

  async function resolve(
    service: WrittenService,
    file: string,
    depth: number,
  ): Promise<WrittenService> {
    if (!service.extends) return service;
    const baseFile =
      service.extends.file === null ? file : posix.join(posix.dirname(file), service.extends.file);
    const written =
      depth < LONGEST_CHAIN ? (await servicesIn(baseFile)).get(service.extends.service) : undefined;
    if (!written) {
      warnings.push({
        code: 'UNRESOLVED_EXTENDS',
        message: 'the service that this one extends is missing or circular',
        file,
        line: service.line,
      });
      return service;
    }
    const base = await resolve(written, baseFile, depth + 1);
    const both = (key: 'ports' | 'depends_on' | 'env_names'): string[] => [
      ...base[key],
      ...service[key],
    ];
    return {
      ...service,
      image: service.image ?? base.image,
      build: service.build ?? base.build,
      ports: both('ports'),
      depends_on: both('depends_on'),
      env_names: both('env_names'),
    };
  }

  const rows: Service[] = [];
  for (const file of files.list(...COMPOSE_FILES)) {
    for (const written of (await servicesIn(file)).values()) {
      const {
        name,
        image,
        build,
        ports,
        depends_on: needs,
        env_names: names,
        line,
      } = await resolve(written, file, 0);
      rows.push({
        name,
        image,
        build,
        ports: sortedOnce(ports),
        depends_on: sortedOnce(needs),
        env_names: sortedOnce(names),
        role: files.roleOf(file),
        file,
        line,
      });
    }
  }
  return rows;
}
