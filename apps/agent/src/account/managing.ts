import { nameOf, openAccounts, parseName, removeAccount, setSharing } from '@codegenie/accounts';
import { printTable, type Host } from '@codegenie/command-line';
import { rowOf } from './rules';

export async function remove(
  { env, stdout }: Host,
  written: string,
  deleteHome: boolean,
): Promise<number> {
  const { account, rules, wasDefault } = await removeAccount(
    openAccounts(env),
    parseName(written),
    { deleteHome },
  );
  printTable(stdout, [
    [
      `removed ${nameOf(account)}, and ${deleteHome ? 'deleted' : 'kept'} its home, ${account.home}`,
    ],
  ]);
  if (wasDefault)
    stdout.write(
      `${account.tool} has no default now; choose one with "codegenie-agent account use"\n`,
    );
  if (rules.length > 0) {
    stdout.write('these rules still name it, and will pass over it:\n');
    printTable(
      stdout,
      rules.map((rule) => ['', ...rowOf(rule)]),
    );
  }
  return 0;
}

export async function share(
  { env, stdout }: Host,
  written: string,
  isOn: boolean,
): Promise<number> {
  const name = parseName(written);
  await setSharing(openAccounts(env), name, isOn);
  stdout.write(
    `${nameOf(name)} ${isOn ? 'shares its' : 'has its own'} history, config and skills\n`,
  );
  return 0;
}
