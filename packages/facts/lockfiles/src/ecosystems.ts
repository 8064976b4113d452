import { dotnet } from './dotnet/ecosystem';
import { go } from './go/ecosystem';
import { javascript } from './javascript/ecosystem';
import { jvm } from './jvm/ecosystem';
import type { Ecosystem } from './model';
import { php } from './php/ecosystem';
import { python } from './python/ecosystem';
import { ruby } from './ruby/ecosystem';
import { rust } from './rust/ecosystem';

export const ECOSYSTEMS: readonly Ecosystem[] = [
  dotnet,
  go,
  javascript,
  jvm,
  php,
  python,
  ruby,
  rust,
];
