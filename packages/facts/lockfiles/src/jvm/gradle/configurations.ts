import type { Scope } from '../../model';

const FOR_DEVELOPMENT = /^test|Test|^debug|Debug|^(jmh|benchmark|aot|kapt|ksp)|^_/;
const SHIPPED =
  /(^(implementation|api|compile|runtime|provided|shadow|shaded?|bundled?|embed|include|jarJar|coreLibraryDesugaring)|Implementation|Api|Compile|Runtime|([cC]ompile|[rR]untime)(Only|Classpath))$/;

/** Only the classpaths of the main code are `runtime`. The rest feed tests, processors and tools. */
export function scopeOf(configuration: string): Scope {
  if (FOR_DEVELOPMENT.test(configuration)) return 'dev';
  if (configuration === 'optional') return 'optional';
  return SHIPPED.test(configuration) ? 'runtime' : 'dev';
}

/** The configurations that resolve, and so lock, what is declared in this one. */
export function classpathsOf(configuration: string): string[] {
  const [, sourceSet, kind] =
    /^(.{0,128}?)(implementation|api|compileOnly|runtimeOnly)$/i.exec(configuration) ?? [];
  if (sourceSet === undefined || kind === undefined) return [configuration];
  return ['Compile', 'Runtime']
    .filter((stage) => !/Only$/.test(kind) || kind.toLowerCase().startsWith(stage.toLowerCase()))
    .map((stage) => `${sourceSet}${sourceSet === '' ? stage.toLowerCase() : stage}Classpath`);
}
