// The manifests, locks and pipelines that we know by name and do not read. When a reader for one is
// added, its line here has to go: a test compares this table with the registries.
import type { Topic } from './facts';

export interface UnreadFormat {
  /** As a sentence names it. */
  readonly name: string;
  readonly files: readonly string[];
  readonly hides: readonly Topic[];
  /** The purl type of its packages, where they have just one. */
  readonly ecosystem?: string;
  /** What would settle it. */
  readonly remedy: string;
}

function packages(name: string, ecosystem: string, names: string, command?: string): UnreadFormat {
  return {
    name,
    files: names.split(' ').map((one) => `**/${one}`),
    hides: ['packages', 'projects'],
    ecosystem,
    remedy: command === undefined ? 'read the file' : `run "${command}"`,
  };
}

/** It installs tools and runtimes, and builds no project. */
function tools(name: string, ecosystem: string, names: string, command?: string): UnreadFormat {
  return { ...packages(name, ecosystem, names, command), hides: ['packages', 'runtimes'] };
}

/** It lists more packages for a project that something else builds. */
function extras(name: string, ecosystem: string, names: string, command?: string): UnreadFormat {
  return { ...packages(name, ecosystem, names, command), hides: ['packages'] };
}

/** It says how to build, and lists no packages. */
function build(name: string, names: string, command?: string): UnreadFormat {
  return { ...packages(name, '', names, command), ecosystem: undefined, hides: ['projects'] };
}

function pipeline(name: string, ...files: string[]): UnreadFormat {
  return { name, files, hides: ['ci', 'runtimes', 'images'], remedy: 'read the file' };
}

function deployment(name: string, ...files: string[]): UnreadFormat {
  return { name, files, hides: ['images', 'runtimes'], remedy: 'read the file' };
}

function owners(name: string, ...files: string[]): UnreadFormat {
  return { name, files, hides: ['owners'], remedy: 'read the file' };
}

export const JARS = '**/*.{jar,aar}';
export const ASSEMBLIES = '**/*.dll';

/** The tools that let a file use another without an import, and the file that shows each. */
export const AUTO_IMPORTERS: Readonly<Record<string, string>> = {
  Nuxt: '**/nuxt.config.{ts,mts,js,mjs}',
  'unplugin-auto-import': '**/auto-imports.d.ts',
};

export const UNREAD_FORMATS: readonly UnreadFormat[] = [
  packages('Julia', 'julia', '{,Julia}Project.toml {,Julia}Manifest{,-v*}.toml'),
  packages('Cabal', 'hackage', '*.cabal cabal.project{,.freeze}', 'cabal freeze'),
  packages('Stack', 'hackage', 'stack.yaml{,.lock}', 'stack ls dependencies'),
  packages('rebar3', 'hex', 'rebar.{config,lock}', 'rebar3 tree'),
  packages('Gleam', 'hex', 'gleam.toml', 'gleam deps list'),
  packages('opam', 'opam', '*.opam{,.locked} dune-project', 'opam list'),
  packages('renv', 'cran', 'renv.lock packrat.lock'),
  packages('CPAN', 'cpan', 'cpanfile{,.snapshot} {Makefile,Build}.PL'),
  packages('LuaRocks', 'luarocks', '*.rockspec luarocks.lock'),
  packages('Leiningen', 'maven', 'project.clj', 'lein deps :tree'),
  packages('Clojure CLI', 'maven', '{deps,bb,shadow-cljs}.edn', 'clojure -Stree'),
  packages('Mill', 'maven', 'build.{mill,sc} build.mill.{scala,yaml}'),
  packages('Declarative Gradle', 'maven', 'build.gradle.dcl', 'gradle dependencies'),
  packages('package.json5', 'npm', 'package.json5', 'pnpm list'),
  { ...packages('package.yaml', '', 'package.yaml'), ecosystem: undefined },
  extras('vlt', 'npm', 'vlt-lock.json', 'vlt list'),
  extras('Rye', 'pypi', 'requirements{,-dev}.lock'),
  extras('Hatch', 'pypi', 'hatch.toml', 'hatch dep show table'),
  packages('Ivy', 'maven', 'ivy.xml'),
  packages('rules_jvm_external', 'maven', 'maven_install.json'),
  packages('Paket', 'nuget', 'paket.{dependencies,lock}', 'paket show-installed-packages --all'),
  packages('Carthage', 'carthage', 'Cartfile{,.private,.resolved}'),
  packages('Zig', 'zig', 'build.zig{,.zon}'),
  packages('Nimble', 'nimble', '*.nimble nimble.lock'),
  packages('Shards', 'shards', 'shard.{yml,lock}', 'shards list'),
  packages('DUB', 'dub', 'dub.{json,sdl} dub.selections.json', 'dub describe'),
  packages('Elm', 'elm', 'elm.json'),
  packages('Spago', 'purescript', 'spago.{yaml,dhall,lock}', 'spago ls packages'),
  packages('Haxelib', 'haxelib', 'haxelib.json'),
  packages('Fortran fpm', 'fpm', 'fpm.toml'),
  packages('Alire', 'alire', 'alire.toml'),
  packages('Lake', 'lake', 'lakefile.{lean,toml} lake-manifest.json'),
  packages('Foundry', 'soldeer', 'foundry.toml soldeer.lock'),
  packages('Bower', 'npm', 'bower.json', 'bower list'),
  packages('Meteor', 'meteor', '.meteor/{packages,versions}', 'meteor list'),
  packages('Go dep', 'golang', 'Gopkg.{toml,lock}', 'go mod init'),
  packages('Glide', 'golang', 'glide.{yaml,lock}', 'go mod init'),
  packages('Unity', 'unity', 'Packages/{manifest,packages-lock}.json'),
  packages('PlatformIO', 'platformio', 'platformio.ini', 'pio pkg list'),
  packages('xmake', 'xmake', 'xmake.lua xmake-requires.lock'),
  packages('Bazel WORKSPACE', 'bazel', 'WORKSPACE{,.bazel}'),
  packages('Jsonnet Bundler', 'jsonnet', 'jsonnetfile{,.lock}.json'),
  packages('Puppet', 'puppet', 'Puppetfile{,.lock}'),
  packages('Berkshelf', 'chef', 'Berksfile{,.lock}', 'berks list'),
  packages('Ansible Galaxy', 'ansible', 'galaxy.yml {collections,roles}/requirements.yml'),
  extras('Rails import map', 'npm', 'config/importmap.rb', 'bin/importmap packages'),
  extras('Symfony import map', 'npm', 'importmap.php'),
  extras('second Bundler lock', 'gem', 'Gemfile[._-]*.lock *.gemfile.lock'),
  extras('LibMan', 'npm', 'libman.json'),
  extras('.NET tool manifest', 'nuget', 'dotnet-tools.json', 'dotnet tool list'),
  tools('Pixi', 'conda', 'pixi.{toml,lock}', 'pixi list'),
  tools('Nix', 'nix', 'flake.{nix,lock} shell.nix'),
  tools('Devbox', 'nix', 'devbox.{json,lock}', 'devbox list'),
  tools('Homebrew', 'brew', 'Brewfile{,.lock.json}', 'brew bundle list'),
  tools('Spack', 'spack', 'spack.{yaml,lock}', 'spack find'),
  build('Autotools', 'configure.ac'),
  build('SCons', 'SConstruct'),
  build('Buck', '.buckconfig'),
  build('Pants', 'pants.toml'),
  build('Premake', 'premake{4,5}.lua'),
  build('Nx project', 'project.json', 'nx show projects'),
  build('CMake presets', 'CMakePresets.json', 'cmake --list-presets'),
  build('Earthly', 'Earthfile', 'earthly ls'),
  build('Xcode', '*.xcodeproj/project.pbxproj', 'xcodebuild -list'),
  pipeline('Travis CI', '.travis.yml'),
  pipeline('AppVeyor', '{,.}appveyor.{yml,yaml}'),
  pipeline('Drone', '.drone.{yml,yaml,star,jsonnet}'),
  pipeline('Woodpecker', '.woodpecker.{yml,yaml}', '.woodpecker/*.{yml,yaml}'),
  pipeline('Cirrus CI', '.cirrus.{yml,yaml,star}'),
  pipeline('Semaphore', '.semaphore/*.{yml,yaml}'),
  pipeline('TeamCity', '.teamcity/settings.kts'),
  pipeline('Cloud Build', '**/cloudbuild{,[._-]*}.{yml,yaml}'),
  pipeline('CodeBuild', '**/buildspec{,[._-]*}.{yml,yaml}'),
  pipeline('Tekton', '.tekton/*.{yml,yaml}'),
  pipeline('Forgejo Actions', '.{forgejo,gitea}/workflows/*.{yml,yaml}'),
  pipeline('Bitrise', 'bitrise.{yml,yaml}'),
  pipeline('Codemagic', 'codemagic.yaml'),
  pipeline('sourcehut', '.build.yml', '.builds/*.{yml,yaml}'),
  pipeline('Zuul', '{,.}zuul.yaml', '{,.}zuul.d/*.yaml'),
  deployment('Serverless Framework', '**/serverless.{yml,yaml}'),
  deployment('Pulumi', '**/Pulumi.{yml,yaml}'),
  deployment('Bicep', '**/*.bicep'),
  deployment('Nomad', '**/*.nomad'),
  deployment('AWS CDK', '**/cdk.json'),
  deployment('AWS SAM', '**/samconfig.{toml,yaml}'),
  deployment('Amazon ECS', '**/{task-definition,taskdef,Dockerrun.aws}.json'),
  deployment(
    'Helmfile',
    '**/helmfile.{yml,yaml,yaml.gotmpl}',
    '**/helmfile{,.d}/*.{yml,yaml,yaml.gotmpl}',
  ),
  deployment('Terragrunt', '**/terragrunt.hcl'),
  deployment('Fly.io', '**/fly.toml'),
  deployment('Vercel', '**/vercel.json'),
  deployment('Netlify', '**/netlify.toml'),
  deployment('Docker Bake', '**/docker-bake{,.override}.{hcl,json}'),
  deployment('Dev Containers', '**/.devcontainer.json', '**/.devcontainer/**/devcontainer.json'),
  deployment('Heroku', 'heroku.yml'),
  deployment('Render', 'render.yaml'),
  deployment('Cloudflare Wrangler', '**/wrangler.{toml,json,jsonc}'),
  deployment('Railway', 'railway.{json,toml}'),
  deployment('Quadlet', '**/*.container'),
  deployment('Terraform Stacks', '**/*.tfcomponent.hcl'),
  deployment('KYAML', '**/*.kyaml'),
  deployment('Aspire', '**/*.AppHost/{Program,AppHost}.cs'),
  deployment('Kamal', 'config/deploy.yml'),
  owners('OWNERS', '**/OWNERS'),
  owners('Gitea CODEOWNERS', '.{gitea,forgejo}/CODEOWNERS'),
  owners('Bitbucket CODEOWNERS', '.bitbucket/CODEOWNERS'),
];
