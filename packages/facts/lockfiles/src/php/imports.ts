import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Where no lock says, `symfony/http-kernel` is taken for `Symfony\HttpKernel` and its like. */
function byConvention(name: string): string[] {
  const [vendor = '', own = ''] = name.toLowerCase().replace(/[-_]/g, '').split('/');
  const isMain = vendor.startsWith(own) || own.startsWith(vendor);
  const inVendor = ['', 'component\\', 'bundle\\'].map((group) => `${vendor}\\${group}${own}`);
  return [...inVendor, ...(isMain ? [vendor] : [])];
}

export const imports: ImportRules = {
  importedAs: (name, namespaces) =>
    namespaces?.map((one) => one.toLowerCase()) ?? byConvention(name),
  keysOf: (specifier) => prefixesOf(specifier.toLowerCase().replaceAll('.', '\\'), '\\'),
};
