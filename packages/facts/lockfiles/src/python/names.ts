import type { ImportRules } from '../ecosystem';
import { prefixesOf } from '../names';

/** Well-known distributions with a module of another name. */
const MODULES = new Map(
  Object.entries({
    'apache-airflow': ['airflow'],
    'argon2-cffi': ['argon2'],
    attrs: ['attr'],
    beautifulsoup4: ['bs4'],
    biopython: ['Bio'],
    'discord-py': ['discord'],
    'django-cors-headers': ['corsheaders'],
    'django-debug-toolbar': ['debug_toolbar'],
    'django-environ': ['environ'],
    'django-filter': ['django_filters'],
    'django-storages': ['storages'],
    djangorestframework: ['rest_framework'],
    'djangorestframework-simplejwt': ['rest_framework_simplejwt'],
    dnspython: ['dns'],
    'factory-boy': ['factory'],
    'faiss-cpu': ['faiss'],
    gitpython: ['git'],
    'google-api-python-client': ['googleapiclient'],
    grpcio: ['grpc'],
    'grpcio-health-checking': ['grpc_health'],
    'grpcio-tools': ['grpc_tools'],
    'kafka-python': ['kafka'],
    matplotlib: ['mpl_toolkits'],
    'msgpack-python': ['msgpack'],
    'mysql-connector-python': ['mysql.connector'],
    mysqlclient: ['MySQLdb'],
    'opencv-contrib-python': ['cv2'],
    'opencv-python': ['cv2'],
    'opencv-python-headless': ['cv2'],
    'opentelemetry-api': ['opentelemetry'],
    pillow: ['PIL'],
    protobuf: ['google.protobuf'],
    'psycopg-binary': ['psycopg'],
    'psycopg2-binary': ['psycopg2'],
    pycairo: ['cairo'],
    pycryptodome: ['Crypto'],
    pycryptodomex: ['Cryptodome'],
    pygithub: ['github'],
    pygobject: ['gi'],
    pyjwt: ['jwt'],
    pymongo: ['bson', 'gridfs'],
    pymupdf: ['fitz'],
    pynacl: ['nacl'],
    pyopenssl: ['OpenSSL'],
    pyserial: ['serial'],
    pysocks: ['socks'],
    'python-telegram-bot': ['telegram'],
    pyusb: ['usb'],
    pywin32: ['win32api', 'win32com', 'win32con', 'pythoncom', 'pywintypes'],
    pyyaml: ['yaml'],
    pyzmq: ['zmq'],
    'scikit-image': ['skimage'],
    'scikit-learn': ['sklearn'],
    setuptools: ['pkg_resources'],
    'websocket-client': ['websocket'],
    wxpython: ['wx'],
  }),
);

/** PEP 503. */
export function canonicalName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}

/** By convention, since no manifest or lock says which modules a distribution has. */
export const imports: ImportRules = {
  importedAs: (name) =>
    [name, name.replace(/^python-/, ''), ...(MODULES.get(name) ?? [])].map(canonicalName),
  guessedAs(name) {
    const bare = canonicalName(name).replace(
      /^(?:django-|py(?!test)-?)|-(?:python|py|binary|cpu)$/,
      '',
    );
    // These are imported as `from google.cloud import storage`, which names only what they share.
    const shared = /^google-cloud(?=-)/.exec(bare) ?? [];
    return [bare, bare.replaceAll('-', ''), ...shared];
  },
  keysOf: (specifier) => prefixesOf(specifier, '.').map(canonicalName),
  seesFoldersAbove: true,
};
