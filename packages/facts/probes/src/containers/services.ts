import type { Diagnostic, ProbeFiles } from '@codegenie/probe-contract';
import { readEach, sortedOnce } from '@codegenie/probe-kit';
import { posix } from 'node:path';
import { YAML_FILES } from '../deployment/inputs';
import { expand } from './build-args';
import { compose, isComposeFile, type WrittenService } from './compose';
import type { ReadDockerfile } from './dockerfile';
import type { Service } from './facts';
import { COMPOSE_FILES } from './inputs';

const LONGEST_CHAIN = 20;

/** A URL, an absolute path and a variable are the same from any folder. */
function isRelative(path: string): boolean {
  return !/^[/~$]|:/.test(path);
}

/** A build context is relative to the file that holds it. */
function rebased(context: string | null, file: string | null): string | null {
  if (context === null || file === null || !isRelative(context)) return context;
  return posix.dirname(file) === '.' ? context : posix.join(posix.dirname(file), context);
}

function extended(service: WrittenService, base: WrittenService): WrittenService {
  const inherited = <Value>(key: string, value: Value): Value | null =>
    service.replaced.includes(key) ? null : value;
  return {
    ...service,
    image: service.image ?? inherited('image', base.image),
    build: service.build ?? inherited('build', base.build),
    dockerfile: service.dockerfile ?? inherited('build', base.dockerfile) ?? undefined,
    ports: service.ports.concat(inherited('ports', base.ports) ?? []),
    depends_on: service.depends_on.concat(inherited('depends_on', base.depends_on) ?? []),
    env_names: service.env_names.concat(inherited('environment', base.env_names) ?? []),
  };
}

function basesChosenBy(
  { build, dockerfile = 'Dockerfile', versionArgs }: WrittenService,
  file: string,
  dockerfiles: ReadonlyMap<string, ReadDockerfile>,
): string[] {
  if (build === null || versionArgs.length === 0) return [];
  const path = posix.join(posix.dirname(file), build, dockerfile);
  const { stages = [], baseArgs = [] } = dockerfiles.get(path) ?? {};
  return stages.flatMap(({ base, base_as_written: written, from_stage: stage }) => {
    const chosen = expand(written, new Map([...baseArgs, ...versionArgs]));
    const isNamed = versionArgs.some(([name]) => written.includes(name));
    return stage === null && isNamed && chosen !== base ? chosen : [];
  });
}

function rowOf(
  service: WrittenService,
  { file, role }: Pick<Service, 'file' | 'role'>,
  dockerfiles: ReadonlyMap<string, ReadDockerfile>,
): Service {
  const bases = sortedOnce(basesChosenBy(service, file, dockerfiles));
  return {
    name: service.name,
    image: service.image,
    build: service.build,
    ...(service.dockerfile !== undefined && { dockerfile: service.dockerfile }),
    ...(bases.length > 0 && { built_from: bases }),
    ports: sortedOnce(service.ports),
    depends_on: sortedOnce(service.depends_on),
    env_names: sortedOnce(service.env_names),
    role,
    file,
    line: service.line,
  };
}

/** Services of every Compose file, each with what it takes from the one that it `extends`. */
export async function findServices(
  files: ProbeFiles,
  dockerfiles: ReadonlyMap<string, ReadDockerfile>,
  warnings: Diagnostic[],
): Promise<Service[]> {
  const known = new Map<string, ReadonlyMap<string, WrittenService>>();
  const includes = new Map<string, readonly string[]>();

  async function servicesIn(file: string): Promise<ReadonlyMap<string, WrittenService>> {
    let services = known.get(file);
    if (!services) {
      const written = (await files.follow(file))
        ? (await readEach(files, [file], compose, warnings)).get(file)
        : undefined;
      services = new Map(written?.services.map((service) => [service.name, service]));
      known.set(file, services);
      includes.set(file, written?.includes ?? []);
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
    return extended(service, { ...base, build: rebased(base.build, service.extends.file) });
  }

  const rows: Service[] = [];
  const listed = new Set<string>();

  async function list(file: string): Promise<void> {
    if (listed.has(file)) return;
    listed.add(file);
    for (const written of (await servicesIn(file)).values())
      rows.push(
        rowOf(await resolve(written, file, 0), { file, role: files.roleOf(file) }, dockerfiles),
      );
    for (const path of includes.get(file)?.filter(isRelative) ?? [])
      await list(posix.join(posix.dirname(file), path));
  }

  for (const file of files.list(...COMPOSE_FILES)) await list(file);
  // `docker compose -f` takes any name. A file that is known by now and not listed is only extended.
  for (const file of files.list(...YAML_FILES)) {
    const isCompose = known.has(file) ? undefined : await files.parse(file, isComposeFile);
    if (isCompose?.ok && isCompose.value) await list(file);
  }
  return rows;
}
