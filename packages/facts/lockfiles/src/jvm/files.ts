export const SBT = ['**/*.sbt', '**/project/*.scala'] as const;

export const MANIFESTS = {
  sbt: SBT,
  pom: ['**/pom.xml'],
  'gradle-script': ['**/build.gradle', '**/build.gradle.kts'],
  'gradle-settings': ['**/settings.gradle', '**/settings.gradle.kts'],
  'gradle-properties': ['**/gradle.properties'],
  'gradle-catalog': ['**/*.versions.toml'],
  'gradle-plugin-script': ['**/src/main/{groovy,kotlin}/**/*.{gradle,gradle.kts}'],
  'gradle-plugin-source': [
    '**/buildSrc/src/main/**/*.{kt,groovy,java}',
    '**/{build-logic,buildLogic,build-conventions,build-plugins}/**/*.{kt,groovy}',
  ],
} as const;

export const LOCKS = {
  'gradle-lock': ['**/gradle.lockfile'],
  cyclonedx: ['**/bom.json', '**/*.cdx.json'],
} as const;

export const MARKERS: readonly string[] = ['**/gradlew', '**/mvnw'];
