/** All that the resolver is told about a language. It is JSON, and is stored with the symbols. */
export type Rules = {
  /** Languages of one family can use each other's definitions, and share their libraries. */
  readonly family: string;
  /** Whether it only names what other languages define. Each use is in a scope named after their family, or `''` for any. */
  readonly isTemplate?: boolean;
  /** What other files see a file's shared declarations in. */
  readonly sharing: 'module' | 'folder' | 'namespace';
  /** Whether a name alone can mean a member of the type around it. */
  readonly hasImplicitReceiver: boolean;
  /** Whether the arguments choose among functions of one name. */
  readonly hasOverloads: boolean;
  /** Where they do, the extension of the files in which they do not: C's among those of C++. */
  readonly withoutOverloads?: string;
  /** Whether a call passes over the nearest functions of its name, if they cannot take its arguments. */
  readonly callsOutwards?: boolean;
  /** Whether an extension function can be called only on a receiver, and never given one as an argument. */
  readonly needsReceivers?: boolean;
  /** Whether a top-level extension of another package can be used only if it is imported. */
  readonly importsExtensions?: boolean;
  /** Whether `size` and `size()` are different members. */
  readonly separatesMethods: boolean;
  /** Where they are, whether `size()` can still call a function that a field holds. */
  readonly callsValues?: boolean;
  /** Where they are, whether `size` can still be the method, as a value. */
  readonly readsMethods?: boolean;
  /** Whether an instance lacks its class's static members, and a class those of its instances. */
  readonly separatesStatics?: boolean;
  /**
   * Whether a static method can be called only on its type or a subtype, or on a value that is declared
   * as one. That of an interface then needs the interface itself.
   */
  readonly namesStatics?: boolean;
  /** Whether a module can have a class once for each of its source sets, as in `src/main/java` and `src/main/java17`. */
  readonly hasSourceSets?: boolean;
  /** Whether `Box` and `Box<T>` are different types, and `make()` and `make<T>()` different functions. */
  readonly countsTypeArguments?: boolean;
  /** Whether overloads can differ only inside a type, as `add(List<A>)` and `add(List<B>)` do. Java erases that. */
  readonly keepsTypeArguments?: boolean;
  /** Whether the arguments choose between an extension and a member from outside the repository. */
  readonly overloadsExtensions?: boolean;
  /** Whether a lambda can be passed only for a function type, and never for an interface. */
  readonly hasDelegates?: boolean;
  /** Whether an interface can be implemented for a type from outside the repository. */
  readonly implementsOutside?: boolean;
  /** Whether its family sees its properties as accessors, and its top-level functions as static methods. */
  readonly compilesToClasses?: boolean;
  /** Whether a function takes the defaults of the one that it overrides or implements. */
  readonly inheritsDefaults?: boolean;
  /** Whether a class can have several base classes, so that one can override what another has. */
  readonly hasManyBases?: boolean;
  /** Whether a type implements an interface just by having its methods. */
  readonly isStructural: boolean;
  /** Whether members can appear at run time, and a call's arguments go unchecked. */
  readonly isDynamic: boolean;
  /** Where they can, all the methods of the library's types. A call of any other shows that a type was misread. */
  readonly builtinMethods?: readonly string[];
  /** The packages whose factories, and their subclasses, make something other than themselves when they are called. */
  readonly factoryPackages?: readonly string[];
  /** Whether a name that is not found must be from outside. It may not be, where a lambda can have a receiver. */
  readonly bindsAllNames?: boolean;
  /** Whether a class is constructed by calling it, with no `new`. */
  readonly callsClasses?: boolean;
  /** Whether a name that is not found may be what any file shares, as with scripts and auto-imports. */
  readonly hasGlobals?: boolean;
  /** Whether a namespace sees the names of those that its own name starts with. */
  readonly nestsNamespaces?: boolean;
  /** Whether two imports can bring one name, each for another platform. */
  readonly hasConditionalImports?: boolean;
  /** Whether an import inside a namespace may leave out the start of its path, which is that namespace's. */
  readonly importsRelatively?: boolean;
  /**
   * Whether a class is an object with methods apart from its instances', and modules can be mixed into
   * either at run time, as in Ruby. A supertype that is a type, and no instance, is mixed into the class.
   */
  readonly hasSingletons?: boolean;
  /** Whether a function can be declared apart from its body, and macros can hide syntax, as in C. */
  readonly hasPrototypes?: boolean;
  /** The names of objects on which any file can put a value of its own, as on `window`. */
  readonly globalObjects?: readonly string[];
  /** The type of those, to which any file can add members. */
  readonly globalType?: string;
  /** How the names start that a `*` leaves out, unless their module lists them. */
  readonly privatePrefix?: string;
  /** The namespaces that every file opens. */
  readonly opens?: readonly string[];
  /** Whether each type of its library lists all that it extends, as a final one always does. */
  readonly listsSupertypes?: boolean;
  /** The library type that every type extends. */
  readonly root?: string;
  /** The library type that wins in arithmetic. */
  readonly text?: string;
  /** The methods that give what a loop iterates over. */
  readonly iterators?: readonly string[];
  /** The method behind `value[index]`. */
  readonly indexer?: string;
  /** The method behind `value()`. */
  readonly invoker?: string;
  /** The method of a class's attribute that gives what an instance reads there. */
  readonly descriptor?: string;
  /** What follows a package's folder and a member's name, to give that submodule's file. */
  readonly submodules?: readonly string[];
  /** The file in each folder whose fixtures the tests below it get. */
  readonly fixtures?: string;
};

/** In place of a family, for the scope of a Gradle script: it can use only the code that its build is made of. */
export const BUILD_LOGIC = 'build logic';
