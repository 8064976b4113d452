export const DOCKERFILES = [
  '**/{Dockerfile,Containerfile,dockerfile}',
  '**/{Dockerfile,Containerfile}[._-]*',
  '**/*.{Dockerfile,dockerfile,Containerfile,containerfile}',
  // Named after a Dockerfile without being one.
  '!**/*.{dockerignore,md,txt,html,json,yml,yaml,sh,js,ts,py,go,rb,java,cs,j2,jinja,tmpl,tpl,template,erb,ejs,in,snap,patch,orig,svg,png}',
];

export const COMPOSE_FILES = [
  '**/{compose,docker-compose}.{yml,yaml}',
  '**/{compose,docker-compose}[._-]*.{yml,yaml}',
  '**/*.{compose,docker-compose}.{yml,yaml}',
];
