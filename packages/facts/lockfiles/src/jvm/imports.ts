import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Well-known artifacts, or whole groups, whose Java packages do not start with their group. */
const PACKAGES = new Map(
  Object.entries({
    'com.fasterxml.jackson.core:jackson-annotations': ['com.fasterxml.jackson.annotation'],
    'com.fasterxml.jackson.core:jackson-databind': ['com.fasterxml.jackson.databind'],
    'com.google.code.findbugs:jsr305': ['javax.annotation'],
    'com.google.code.gson': ['com.google.gson'],
    'com.google.guava:guava': ['com.google.common'],
    'com.google.guava:guava-testlib': [
      'com.google.common.collect.testing',
      'com.google.common.testing',
    ],
    'com.google.truth': ['com.google.common.truth'],
    'com.h2database': ['org.h2'],
    'com.squareup.okhttp3': ['okhttp3'],
    'com.squareup.okio': ['okio'],
    'com.squareup.retrofit2': ['retrofit2'],
    'commons-cli': ['org.apache.commons.cli'],
    'commons-codec': ['org.apache.commons.codec'],
    'commons-io': ['org.apache.commons.io'],
    'commons-logging': ['org.apache.commons.logging'],
    'io.projectreactor': ['reactor'],
    'joda-time': ['org.joda.time'],
    junit: ['org.junit'],
    log4j: ['org.apache.log4j'],
    'org.apache.httpcomponents': ['org.apache.http'],
    'org.projectlombok': ['lombok'],
  }),
);

/** By convention, so an import goes to every artifact of its group that the project has. */
export const imports: ImportRules = {
  importedAs(name) {
    const [group = name] = name.split(':', 1);
    return PACKAGES.get(name) ?? [group, ...(PACKAGES.get(group) ?? [])];
  },
  keysOf: (specifier) => prefixesOf(specifier, '.'),
};
