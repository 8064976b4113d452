// `npm start`: set up if need be, then run codegenie from the folder where the user typed it.
await import('./setup.mjs');
process.chdir(process.env.INIT_CWD ?? '.');
await import('../apps/cli/bin/codegenie.js');
