const PROSE = '{,.md,.MD,.markdown,.mdx,.rst,.txt,.TXT,.adoc,.rdoc,.org}';
const LICENSE = '{LICENSE,LICENCE,License,Licence,license,licence,COPYING,UNLICENSE}';

/** By kind. A file that matches several is of the first. */
export const DOCUMENTS = {
  readme: [`**/{README,Readme,ReadMe,readme}${PROSE}`],
  contributing: [`**/{CONTRIBUTING,Contributing}${PROSE}`, `{,.github/,docs/}contributing${PROSE}`],
  security: [`**/SECURITY${PROSE}`, `{,.github/}{Security,security}${PROSE}`],
  license: [
    `**/${LICENSE}${PROSE}`,
    '**/{LICENSE,LICENCE,COPYING}[._-][A-Z0]*',
    '**/*-{LICENSE,LICENCE}{,.md,.txt}',
    'LICENSES/*.txt',
  ],
  agent_instructions: [
    '**/{AGENTS,AGENT,CLAUDE,GEMINI}.md',
    '**/{.cursorrules,.windsurfrules,.clinerules}',
    '**/{.cursor,.claude,.windsurf}/rules/**/*.{md,mdc}',
    '.clinerules/*.md',
    '.github/copilot-instructions.md',
    '.github/instructions/**/*.instructions.md',
  ],
  adr: [
    '**/{adr,adrs,ADR,ADRs,decisions,decision-records,architecture-decisions}/**/*.{md,rst,adoc}',
  ],
};

/** Named like a licence, as `LICENSE_KEY.ts` is, without being one. */
export const NOT_A_LICENSE = [
  '!**/*.{js,jsx,ts,tsx,py,go,rb,java,kt,cs,rs,php,c,h,cpp,sh,json,yml,yaml,png,svg}',
];

export const PROTOBUF = ['**/*.proto'];
export const GRAPHQL = ['**/*.{graphql,graphqls,gql}'];

/** OpenAPI is found by content: in any YAML, and in JSON whose name or folder suggests it. */
export const OPENAPI = [
  '**/*.{yaml,yml}',
  '**/*{api,API,Api,swagger,Swagger}*.json',
  '**/{api,apis,openapi,swagger,spec,specs}/**/*.json',
  '!**/pnpm-lock.yaml',
];
