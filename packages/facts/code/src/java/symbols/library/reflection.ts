// An annotation processor sees types as mirrors, and often has overloads for those beside the ones for reflection.

const REFLECT = `package java.lang.reflect;
interface Type {}
interface ParameterizedType extends Type { Type getRawType(); Type[] getActualTypeArguments(); }
interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type, AnnotatedElement { Type[] getBounds(); String getName(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> c); }
interface GenericDeclaration extends AnnotatedElement {}
interface Member { String getName(); Class<?> getDeclaringClass(); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member, GenericDeclaration {
  Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes();
}
final class Field extends AccessibleObject implements Member { Class<?> getType(); Type getGenericType(); }
final class Method extends Executable { Class<?> getReturnType(); Type getGenericReturnType(); }
final class Constructor<T> extends Executable { T newInstance(Object... o); }
`;

const MIRRORS = `package javax.lang.model.type;
import java.util.*; import javax.lang.model.element.*;
interface TypeMirror extends javax.lang.model.AnnotatedConstruct {}
interface PrimitiveType extends TypeMirror {}
interface NoType extends TypeMirror {}
interface ReferenceType extends TypeMirror {}
interface ArrayType extends ReferenceType { TypeMirror getComponentType(); }
interface DeclaredType extends ReferenceType { Element asElement(); TypeMirror getEnclosingType(); List<TypeMirror> getTypeArguments(); }
interface TypeVariable extends ReferenceType { Element asElement(); TypeMirror getUpperBound(); TypeMirror getLowerBound(); }
interface WildcardType extends TypeMirror { TypeMirror getExtendsBound(); TypeMirror getSuperBound(); }
interface ExecutableType extends TypeMirror { TypeMirror getReturnType(); List<TypeMirror> getParameterTypes(); }
`;

const ELEMENTS = `package javax.lang.model.element;
import java.util.*; import javax.lang.model.type.*;
final class Modifier extends Enum<Modifier> { Modifier PUBLIC, PROTECTED, PRIVATE, ABSTRACT, DEFAULT, STATIC, FINAL, SEALED, NON_SEALED, TRANSIENT, VOLATILE, SYNCHRONIZED, NATIVE, STRICTFP; }
interface Name extends CharSequence {}
interface AnnotationMirror { DeclaredType getAnnotationType(); }
interface Element extends javax.lang.model.AnnotatedConstruct {
  TypeMirror asType(); Name getSimpleName(); Set<Modifier> getModifiers(); Element getEnclosingElement();
  List<Element> getEnclosedElements(); List<AnnotationMirror> getAnnotationMirrors(); <A> A getAnnotation(Class<A> c);
}
interface Parameterizable extends Element { List<TypeParameterElement> getTypeParameters(); }
interface QualifiedNameable extends Element { Name getQualifiedName(); }
interface VariableElement extends Element {}
interface TypeParameterElement extends Element { List<TypeMirror> getBounds(); }
interface TypeElement extends Parameterizable, QualifiedNameable { TypeMirror getSuperclass(); List<TypeMirror> getInterfaces(); }
interface ExecutableElement extends Parameterizable {
  TypeMirror getReturnType(); List<VariableElement> getParameters(); List<TypeMirror> getThrownTypes();
}
`;

export const REFLECTION_PACKAGES: readonly string[] = [
  REFLECT,
  MIRRORS,
  ELEMENTS,
  'package javax.lang.model; interface AnnotatedConstruct {}',
];
