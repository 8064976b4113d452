const IO = `package java.io;
interface Serializable {}
interface Closeable extends AutoCloseable {}
interface Flushable {}
interface DataInput {}
interface DataOutput {}
class IOException extends Exception {}
class File implements Serializable, Comparable<File> {
  java.nio.file.Path toPath(); String getName(); String getPath(); String getAbsolutePath(); File getParentFile();
  java.net.URI toURI(); long length(); long lastModified();
}
class InputStream implements Closeable {}
class FilterInputStream extends InputStream {}
class BufferedInputStream extends FilterInputStream {}
class DataInputStream extends FilterInputStream implements DataInput {}
class FileInputStream extends InputStream {}
class ByteArrayInputStream extends InputStream {}
class OutputStream implements Closeable, Flushable {}
class FilterOutputStream extends OutputStream {}
class BufferedOutputStream extends FilterOutputStream {}
class DataOutputStream extends FilterOutputStream implements DataOutput {}
class FileOutputStream extends OutputStream {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); }
class PrintStream extends FilterOutputStream implements Appendable {}
class Reader implements Readable, Closeable {}
class StringReader extends Reader {}
class BufferedReader extends Reader { String readLine(); }
class InputStreamReader extends Reader {}
class FileReader extends InputStreamReader {}
class Writer implements Appendable, Closeable, Flushable {}
class BufferedWriter extends Writer {}
class OutputStreamWriter extends Writer {}
class FileWriter extends OutputStreamWriter {}
class StringWriter extends Writer {}
class PrintWriter extends Writer {}
`;

const BUFFERS = `package java.nio;
class Buffer {}
class ByteBuffer extends Buffer implements Comparable<ByteBuffer> { ByteBuffer allocate(int n); ByteBuffer wrap(Object... o); }
final class CharBuffer extends Buffer implements Comparable<CharBuffer>, Appendable, CharSequence, Readable {
  CharBuffer allocate(int n); CharBuffer wrap(Object... o);
}
`;

export const IO_PACKAGES: readonly string[] = [
  IO,
  BUFFERS,
  'package java.net; final class URL implements java.io.Serializable { URI toURI(); String toExternalForm(); } final class URI implements java.io.Serializable, Comparable<URI> { URL toURL(); URI create(String s); }',
  'package java.nio.file; interface Watchable {} interface Path extends Iterable<Path>, Comparable<Path>, Watchable { java.io.File toFile(); java.net.URI toUri(); Path getParent(); Path getFileName(); Path toAbsolutePath(); Path resolve(Object o); static Path of(Object... o); } final class Paths { Path get(Object... o); }',
  'package java.nio.charset; class Charset implements Comparable<Charset> { Charset defaultCharset(); Charset forName(Object... o); String name(); } final class StandardCharsets { Charset UTF_8, UTF_16, US_ASCII, ISO_8859_1; }',
];
