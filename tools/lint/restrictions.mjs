import { BOUNDARIES, LOADING_CALL } from './boundaries.mjs';
import { specifierPattern } from './modules.mjs';

function importsOf({ modules, except }) {
  if (modules === undefined) return [];
  const regex = specifierPattern(modules).source;
  // A type cannot run, so it may come from a module that is allowed in part.
  return [except ? { regex, allowImportNames: except, allowTypeImports: true } : { regex }];
}

function syntaxOf({ modules, syntax = [] }) {
  const pattern = modules && specifierPattern(modules);
  const loads = pattern
    ? [`ImportExpression[source.value=${pattern}]`, `${LOADING_CALL}[arguments.0.value=${pattern}]`]
    : [];
  return [...loads, ...syntax].map((selector) => ({ selector }));
}

function globalsOf({ globals = [] }) {
  return globals.map((name) => ({ name }));
}

function propertiesOf({ globals = [], properties = [] }) {
  const throughGlobalObject = globals.flatMap((property) =>
    ['globalThis', 'global'].map((object) => ({ object, property })),
  );
  return [...properties, ...throughGlobalObject];
}

/**
 * ESLint's restricted-* rules for one project. A later setting of a rule replaces an earlier one,
 * so all boundaries that bind the project are merged here.
 */
export function restrictionsFor(project) {
  const collect = (optionsOf) =>
    BOUNDARIES.filter(({ binds }) => binds(project)).flatMap((boundary) =>
      optionsOf(boundary).map((option) => ({
        ...option,
        message: `[${boundary.id}] ${boundary.advice}`,
      })),
    );
  return {
    'no-restricted-imports': ['error', { patterns: collect(importsOf) }],
    'no-restricted-syntax': ['error', ...collect(syntaxOf)],
    'no-restricted-globals': ['error', ...collect(globalsOf)],
    'no-restricted-properties': ['error', ...collect(propertiesOf)],
  };
}
