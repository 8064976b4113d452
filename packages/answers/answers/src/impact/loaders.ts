// What tells that a file runs code which it does not import. Each is matched with an import's specifier.

/** It starts a process. */
export const STARTERS: RegExp =
  /^(?:(?:node:)?child_process|execa|tinyexec|cross-spawn|nano-spawn|zx|shelljs|subprocess|pexpect|runpy|sh|os\/exec|github\.com\/rogpeppe\/go-internal\/testscript|assert_cmd|trycmd|snapbox|open3|aruba)(?:$|[/.:])|^std::process\b/;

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
  'dagger.hilt.android.testing',
  'django.test',
  'django.core.management',
  'rest_framework.test',
  'Illuminate\\Foundation\\Testing',
  'Symfony\\Bundle\\FrameworkBundle\\Test',
  'rails_helper',
  'rails/test_help',
  '@nuxt/test-utils',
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

/** These start a program, or a whole application, and need no import to. */
export const STARTING_NAMES: readonly string[] = [
  'Command',
  'ProcessBuilder',
  'ProcessStartInfo',
  'Open3',
  'proc_open',
  'popen',
  'WebApplicationFactory',
  'pytester',
  'testdir',
];

/** In a file that has one of those names, whether it is meant so. */
export function namesStarter(file: string, text: string | undefined): boolean {
  if (/\.(?:go|[cm]?[jt]sx?)$/.test(file)) return false;
  const starter = file.endsWith('.py')
    ? /\b(?:pytester|testdir)\.(?:run|inline_run|spawn)/
    : /Command::new|Process|popen|proc_open|Open3|WebApplicationFactory/;
  return text === undefined || starter.test(text);
}
