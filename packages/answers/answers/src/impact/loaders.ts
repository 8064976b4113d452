// What tells that a file runs code which it does not import: first by an import's specifier, and then by its text.
import { JAVASCRIPT } from './file-kinds';

/** It starts a process. */
export const STARTERS: RegExp =
  /^(?:(?:node:)?child_process|execa|tinyexec|cross-spawn|nano-spawn|zx|shelljs|subprocess|pexpect|runpy|sh|os\/exec|github\.com\/rogpeppe\/go-internal\/testscript|github\.com\/onsi\/gomega\/gexec|assert_cmd|trycmd|snapbox|open3|aruba)(?:$|[/.:])|^std::process\b/;

const APPLICATIONS = [
  'org.springframework.boot.test.context.SpringBootTest',
  'org.springframework.boot.test.context.*',
  'org.springframework.boot.test.autoconfigure',
  'org.springframework.test.context.*',
  'org.springframework.test.context.ContextConfiguration',
  'org.springframework.test.context.junit.jupiter.SpringJUnitConfig',
  'org.springframework.test.context.junit.jupiter.web',
  'org.jboss.arquillian',
  'org.jboss.weld.junit5',
  'io.dropwizard.testing',
  'io.quarkus.test',
  'io.micronaut.test',
  'com.tngtech.archunit',
  'io.cucumber.junit',
  'dagger.hilt.android.testing',
  'django.test',
  'django.core.management',
  'rest_framework.test',
  'alembic',
  'airflow.models',
  'Orchestra\\Testbench',
  'Illuminate\\Foundation\\Testing',
  'Symfony\\Bundle\\FrameworkBundle\\Test',
  'rails_helper',
  'rails/test_help',
  '@nuxt/test-utils',
  '@oclif/test',
  'cloudflare:test',
  'ember-qunit',
  '@playwright/test',
  'playwright',
  'puppeteer',
];

const SCANNERS = [
  'pkgutil',
  'org.springframework.context.annotation.ComponentScan',
  'org.springframework.boot.autoconfigure.SpringBootApplication',
  'org.reflections',
  'io.github.classgraph',
  '@fastify/autoload',
  'require-all',
  'require-dir',
];

/** A test with this import starts a whole application. */
export function startsApplication(specifier: string): boolean {
  return APPLICATIONS.some((start) => specifier.startsWith(start));
}

/** A file with this import finds code by searching folders or packages for it. */
export function scansForCode(specifier: string): boolean {
  return SCANNERS.some((start) => specifier.startsWith(start));
}

/** For files with an extension, what their text has. */
type Marks = readonly (readonly [extension: RegExp, text: RegExp])[];

const JVM = /\.(?:java|kt)$/;

const STARTING: Marks = [
  [JAVASCRIPT, /\bBun\.(?:spawn|\$)|\bDeno\.(?:Command|run)\b/],
  [
    /\.py$/,
    /\bos\.(?:system|popen|exec|spawn)|create_subprocess_|\bscript_runner\b|\b(?:pytester|testdir)\.(?:run|inline_run|spawn)/,
  ],
  [JVM, /\bProcessBuilder\b|getRuntime\(\)\s*\.exec/],
  [/\.cs$/, /\bProcessStartInfo\b|\bProcess\.Start\b|\bWebApplicationFactory\b/],
  [/\.rs$/, /\bCommand::new\b|CARGO_BIN_EXE_|\btrybuild::/],
  [/\.rb$/, /\bOpen3\b|\bpopen|\b(?:system|spawn)[ (]+["']|%x[({[]|(?:^|[=(])[ \t]*`/m],
  [/\.php$/, /(?<![>:$\w])(?:proc_open|popen|shell_exec|passthru|exec|system)\(|\bnew Process\(/],
  [/\.(?:c|cc|cpp|cxx|h|hpp)$/, /\b(?:popen|system|exec[lv]p?|posix_spawnp?) ?\(/],
];

const REFLECTING: Marks = [
  [/\.py$/, /\bautodiscover\w*\(|\bimport_string\((?!\s*["'])/],
  [JVM, /\bServiceLoader\.load/],
  [/\.cs$/, /\bGet(?:Exported)?Types\(\)|FromAssembl|\bDefinedTypes\b/],
  [/\.rb$/, /\b(?:const_get|(?:safe_)?constantize)\b/],
  [/\.php$/, /\bnew \$\w/],
];

const SETTING_UP: Marks = [
  [
    /\.cs$/,
    /\[(?:ModuleInitializer|SetUpFixture|AssemblyInitialize|CollectionDefinition)\b|\bAssemblyFixture\b/,
  ],
];

type Reader = (file: string) => string;

function markedBy(marks: Marks): (file: string, read: Reader) => boolean {
  return (file, read) => marks.some(([name, text]) => name.test(file) && text.test(read(file)));
}

/** It starts a program or a whole application, and needs no import to. */
export const startsProgram: (file: string, read: Reader) => boolean = markedBy(STARTING);

/** It loads classes by names that it puts together, or all that it can find. */
export const reflects: (file: string, read: Reader) => boolean = markedBy(REFLECTING);

/** Its runner finds it by an attribute, and runs it for other files' tests. */
export const setsUpTests: (file: string, read: Reader) => boolean = markedBy(SETTING_UP);
