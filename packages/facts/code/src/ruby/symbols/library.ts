// What every object can do, and the classes of literals. A repository can open each of them again.

const KERNEL = `puts print p pp warn raise fail loop lambda proc format sprintf sleep rand catch throw
  exit abort system binding caller block_given? require require_relative load autoload
  is_a? kind_of? instance_of? nil? respond_to? frozen? equal? eql? == != hash object_id
  send public_send instance_variable_get instance_variable_set instance_eval instance_exec`;

const CORE = `class Object
${KERNEL.split(/\s+/)
  .map((name) => `  def ${name}(*); end`)
  .join('\n')}
  def dup; self; end
  def clone; self; end
  def freeze; self; end
  def itself; self; end
  def tap; self; end
  def to_s; ''; end
  def inspect; ''; end
end
class String; end
class Symbol; end
class Integer; end
class Float; end
class Regexp; end
class Range; end
class Array; end
class Hash; end`;

export const library: readonly string[] = [CORE];
