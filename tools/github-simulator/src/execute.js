const {
  buildClientSchema,
  executeSync,
  getNamedType,
  GraphQLError,
  parse,
  validate,
  valueFromASTUntyped,
} = require('graphql');
const { existsSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const MOST_NODES = 500_000;

let schema;
const documents = new Map();

/** The package is ESM and exports no path to this file. */
function loadSchema() {
  const file = module.paths
    .map((folder) => join(folder, '@octokit/graphql-schema/schema.json'))
    .find(existsSync);
  // Checking all of GitHub's types would take longer than most test files. Queries are checked.
  return buildClientSchema(JSON.parse(readFileSync(file, 'utf8')), { assumeValid: true });
}

function checked(query) {
  if (!documents.has(query)) {
    const document = parse(query);
    documents.set(query, { document, faults: validate(schema, document) });
  }
  return documents.get(query);
}

/** As GitHub counts them, before it runs anything. */
function nodesIn({ selectionSet }, document, variables) {
  const counts = (selectionSet?.selections ?? []).map((selection) => {
    const fragment =
      selection.kind === 'FragmentSpread' &&
      document.definitions.find(({ name }) => name?.value === selection.name.value);
    const below = nodesIn(fragment || selection, document, variables);
    const size = selection.arguments?.find(({ name }) => ['first', 'last'].includes(name.value));
    return size ? valueFromASTUntyped(size.value, variables) * (1 + below) : below;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

function pageOf(items, { first, last, after }, fieldName) {
  const size = first ?? last;
  if (!(size >= 1 && size <= 100))
    throw new GraphQLError(
      `You must provide a \`first\` or \`last\` value of 1 to 100 for the \`${fieldName}\` connection.`,
    );
  const start = first ? Number(after ?? 0) : Math.max(0, items.length - last);
  const pageInfo = { hasNextPage: start + size < items.length, endCursor: String(start + size) };
  return { nodes: items.slice(start, start + size), totalCount: items.length, pageInfo };
}

/** `failsAt(fieldName, source)` says where to inject an error. Top-level fields past `capacity` are given up on. */
function execute({ query, variables }, rootValue, { failsAt, capacity = Infinity }) {
  schema ??= loadSchema();
  const { document, faults } = checked(query);
  const errors = [...faults];
  if (errors.length === 0 && nodesIn(document.definitions[0], document, variables) > MOST_NODES)
    errors.push({
      type: 'MAX_NODE_LIMIT_EXCEEDED',
      message: 'This query requests over 500,000 possible nodes.',
    });
  if (errors.length > 0) return { errors };
  let subjects = 0;
  function fieldResolver(source, args, _context, { fieldName, parentType, returnType }) {
    if (source === rootValue && ++subjects > capacity)
      throw new GraphQLError('Resource limits for this query exceeded.', {
        extensions: { type: 'RESOURCE_LIMITS_EXCEEDED' },
      });
    if (failsAt(fieldName, source)) throw new GraphQLError(`Resource not accessible: ${fieldName}`);
    if (source[fieldName] === undefined)
      throw new GraphQLError(`${parentType}.${fieldName} is not simulated`);
    const value =
      typeof source[fieldName] === 'function' ? source[fieldName](args) : source[fieldName];
    return getNamedType(returnType).name.endsWith('Connection')
      ? pageOf(value, args, fieldName)
      : value;
  }
  const result = executeSync({
    schema,
    document,
    rootValue,
    variableValues: variables,
    fieldResolver,
  });
  return {
    ...result,
    errors: result.errors?.map(({ message, path, extensions }) => ({
      message,
      path,
      ...extensions,
    })),
  };
}

module.exports = { execute };
