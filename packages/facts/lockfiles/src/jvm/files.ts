export const SBT = ['**/*.sbt', '**/project/*.scala'] as const;

export const MANIFESTS = {
  sbt: SBT,
  pom: ['**/pom.xml'],
  'gradle-script': ['**/build.gradle', '**/build.gradle.kts'],
  'gradle-settings': ['**/settings.gradle', '**/settings.gradle.kts'],
  'gradle-properties': ['**/gradle.properties'],
  'gradle-catalog': ['**/*.versions.toml'],
} as const;

export const LOCKS = { 'gradle-lock': ['**/gradle.lockfile'] } as const;

export const MARKERS: readonly string[] = ['**/gradlew', '**/mvnw'];
