export const DOCKERFILES = [
  '**/{Dockerfile,Containerfile,dockerfile}',
  '**/{Dockerfile,Containerfile,dockerfile}[._-]*',
  '**/*.{Dockerfile,dockerfile,Containerfile,containerfile}',
  // Named after a Dockerfile without being one.
  '!**/*.{dockerignore,md,txt,html,json,yml,yaml,j2,jinja,tmpl,tpl,template,erb,ejs,in,snap,patch,orig,svg,png}',
];

/** `Dockerfile.go` may build a Go program or be a part of one. Only its content tells. */
export const MAYBE_SOURCE_CODE = [
  '**/dockerfile[._-]*',
  '**/*.{sh,js,jsx,mjs,cjs,ts,tsx,py,go,rb,java,kt,scala,cs,rs,php,c,h,cpp,swift,ex,lua,vim,nix,bzl}',
];

export const COMPOSE_FILES = [
  '**/{compose,docker-compose}.{yml,yaml}',
  '**/{compose,docker-compose}[._-]*.{yml,yaml}',
  '**/*.{compose,docker-compose}.{yml,yaml}',
];
