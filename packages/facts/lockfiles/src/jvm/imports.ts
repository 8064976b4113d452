import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Well-known artifacts, or whole groups, whose Java packages do not start with their group. */
const PACKAGES = new Map(
  Object.entries({
    'ch.qos.logback:logback-classic': ['ch.qos.logback.classic'],
    'ch.qos.logback:logback-core': ['ch.qos.logback.core'],
    'com.fasterxml.jackson.core:jackson-annotations': ['com.fasterxml.jackson.annotation'],
    'com.fasterxml.jackson.core:jackson-databind': ['com.fasterxml.jackson.databind'],
    'com.github.ben-manes.caffeine': ['com.github.benmanes.caffeine'],
    'com.google.code.findbugs:jsr305': ['javax.annotation'],
    'com.google.code.gson': ['com.google.gson'],
    'com.google.dagger': ['dagger'],
    'com.google.dagger:hilt-android': ['dagger.hilt'],
    'com.google.errorprone:error_prone_annotations': ['com.google.errorprone.annotations'],
    'com.google.flogger': ['com.google.common.flogger'],
    'com.google.guava:guava': ['com.google.common'],
    'com.google.guava:guava-testlib': [
      'com.google.common.collect.testing',
      'com.google.common.testing',
    ],
    'com.google.truth': ['com.google.common.truth'],
    'com.h2database': ['org.h2'],
    'com.jakewharton.timber': ['timber.log'],
    'com.mysql:mysql-connector-j': ['com.mysql'],
    'com.squareup.okhttp3': ['okhttp3'],
    'com.squareup.okio': ['okio'],
    'com.squareup.retrofit2': ['retrofit2'],
    'com.squareup:javapoet': ['com.squareup.javapoet'],
    'com.squareup:kotlinpoet': ['com.squareup.kotlinpoet'],
    'commons-beanutils': ['org.apache.commons.beanutils'],
    'commons-cli': ['org.apache.commons.cli'],
    'commons-codec': ['org.apache.commons.codec'],
    'commons-collections': ['org.apache.commons.collections'],
    'commons-fileupload': ['org.apache.commons.fileupload'],
    'commons-io': ['org.apache.commons.io'],
    'commons-lang': ['org.apache.commons.lang'],
    'commons-logging': ['org.apache.commons.logging'],
    'commons-net': ['org.apache.commons.net'],
    'commons-validator': ['org.apache.commons.validator'],
    'io.coil-kt': ['coil'],
    'io.coil-kt.coil3': ['coil3'],
    'io.github.openfeign': ['feign'],
    'io.insert-koin': ['org.koin'],
    'io.projectreactor': ['reactor'],
    'io.projectreactor.netty': ['reactor.netty'],
    'io.rest-assured': ['io.restassured'],
    'joda-time': ['org.joda.time'],
    junit: ['org.junit'],
    log4j: ['org.apache.log4j'],
    mysql: ['com.mysql'],
    'org.apache.commons:commons-collections4': ['org.apache.commons.collections4'],
    'org.apache.commons:commons-compress': ['org.apache.commons.compress'],
    'org.apache.commons:commons-csv': ['org.apache.commons.csv'],
    'org.apache.commons:commons-lang3': ['org.apache.commons.lang3'],
    'org.apache.commons:commons-math3': ['org.apache.commons.math3'],
    'org.apache.commons:commons-pool2': ['org.apache.commons.pool2'],
    'org.apache.commons:commons-text': ['org.apache.commons.text'],
    'org.apache.httpcomponents': ['org.apache.http'],
    'org.apache.httpcomponents.client5': ['org.apache.hc.client5'],
    'org.apache.httpcomponents.core5': ['org.apache.hc.core5'],
    'org.apache.tomcat.embed': ['org.apache.catalina', 'org.apache.coyote', 'org.apache.tomcat'],
    'org.freemarker': ['freemarker'],
    'org.hibernate.orm': ['org.hibernate'],
    'org.jetbrains.kotlin:kotlin-reflect': ['kotlin.reflect.full', 'kotlin.reflect.jvm'],
    'org.jetbrains.kotlin:kotlin-stdlib': ['kotlin'],
    'org.jetbrains.kotlin:kotlin-test': ['kotlin.test'],
    'org.jetbrains.kotlinx:kotlinx-coroutines-android': ['kotlinx.coroutines'],
    'org.jetbrains.kotlinx:kotlinx-coroutines-core': ['kotlinx.coroutines'],
    'org.jetbrains.kotlinx:kotlinx-coroutines-test': ['kotlinx.coroutines.test'],
    'org.jetbrains.kotlinx:kotlinx-datetime': ['kotlinx.datetime'],
    'org.jetbrains.kotlinx:kotlinx-serialization-core': ['kotlinx.serialization'],
    'org.jetbrains.kotlinx:kotlinx-serialization-json': ['kotlinx.serialization'],
    'org.jetbrains:annotations': ['org.jetbrains.annotations'],
    'org.liquibase': ['liquibase'],
    'org.mongodb': ['com.mongodb', 'org.bson'],
    'org.ow2.asm': ['org.objectweb.asm'],
    'org.projectlombok': ['lombok'],
    'org.quartz-scheduler': ['org.quartz'],
    'org.wiremock': ['com.github.tomakehurst.wiremock'],
    'org.xerial:sqlite-jdbc': ['org.sqlite'],
    'org.yaml:snakeyaml': ['org.yaml.snakeyaml'],
  }),
);

const TOP_DOMAINS = ['com', 'io', 'org', 'com.github', 'io.github'];

/** By convention, so an import goes to every artifact of its group that the project has. */
export const imports: ImportRules = {
  importedAs(name) {
    const [group = name] = name.split(':', 1);
    return PACKAGES.get(name) ?? [group, ...(PACKAGES.get(group) ?? [])];
  },
  guessedAs(name) {
    const ofKotlin = /^org\.jetbrains\.kotlinx:(.+)/.exec(name)?.[1];
    if (ofKotlin !== undefined) return [ofKotlin.replaceAll('-', '.')];
    // Those who publish under their GitHub account often keep packages of another name.
    const owner = /^(?:com|io)\.github\.([^:]+)/.exec(name)?.[1];
    return owner === undefined ? [] : TOP_DOMAINS.map((top) => `${top}.${owner}`);
  },
  keysOf: (specifier) => prefixesOf(specifier, '.'),
  shipped: {
    files: /(?:^|\/)src\/main\//,
    among(rows) {
      const shipped = rows.filter(({ scope }) => scope !== 'dev');
      // Gradle can put any configuration on the main classpath, so there one stands if no other fits.
      return shipped.length > 0 ? shipped : rows.filter(({ file }) => !file.endsWith('pom.xml'));
    },
  },
};
