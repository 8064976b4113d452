import { dotnet } from './ecosystems/dotnet';
import { go } from './ecosystems/go';
import { javascript } from './ecosystems/javascript';
import { jvm } from './ecosystems/jvm';
import { php } from './ecosystems/php';
import { python } from './ecosystems/python';
import { ruby } from './ecosystems/ruby';
import { rust } from './ecosystems/rust';

export const ECOSYSTEMS = [dotnet, go, javascript, jvm, php, python, ruby, rust];
