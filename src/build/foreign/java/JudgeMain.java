import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.charset.StandardCharsets;
import java.util.*;

/**
 * Calls a solution in LeetCode's form. ../mod.rs describes the arguments and the replies. It has no
 * lambdas or string sums on the usual path, since the first of each costs a JVM tens of milliseconds.
 */
public final class JudgeMain {
    static final class Shape {
        final char kind;
        final int size;
        final Shape[] parts;

        Shape(Iterator<String> words) {
            String word = words.next();
            kind = word.charAt(0);
            size = Integer.parseInt(word.substring(1));
            parts = new Shape[kind == 'T' ? size : "LAO".indexOf(kind) >= 0 ? 1 : 0];
            for (int at = 0; at < parts.length; at++) parts[at] = new Shape(words);
        }

        static Shape of(String... words) {
            return new Shape(List.of(words).iterator());
        }

        Shape part(int at) {
            return parts[kind == 'T' ? at : 0];
        }
    }

    static final class Wanted {
        final String name;
        final Shape[] params;
        final boolean returns;
        final int changed;
        final Shape answer;

        Wanted(Iterator<String> words) {
            name = words.next();
            params = new Shape(words).parts;
            returns = words.next().equals("true");
            changed = Integer.parseInt(words.next());
            answer = new Shape(words);
        }
    }

    /** A failure of the answer, with the tag of its reply. */
    static final class Refusal extends RuntimeException {
        final char tag;

        Refusal(char tag, Object value) {
            super(value == null || value instanceof Number ? String.valueOf(value) : "a " + value.getClass().getSimpleName());
            this.tag = tag;
        }
    }

    /** Loads the solution's classes again, so that no static is left from the last input. */
    static final class Fresh extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> known = findLoadedClass(name);
            if (known != null || name.contains(".")) return known != null ? known : super.loadClass(name, resolve);
            try (InputStream file = getResourceAsStream(name.concat(".class"))) {
                if (file == null) throw new ClassNotFoundException(name);
                byte[] bytes = file.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    static final Shape INTS = Shape.of("L1", "i4"), SLOTS = Shape.of("L1", "O1", "i4"), TEXT = Shape.of("s0");
    static ByteBuffer input;
    static final ByteArrayOutputStream out = new ByteArrayOutputStream();
    /** How many of a class's calls have finished, and how much of `out` holds their answers. */
    static int finished, finishedBytes;

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof GenericArrayType) return Array.newInstance(raw(item(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    static Type item(Type type) {
        if (type instanceof WildcardType) return item(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    static Object read(Shape shape, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        switch (shape.kind) {
            case 'i': case 'u': return whole(shape, raw);
            case 'f':
                double real = shape.size == 4 ? input.getFloat() : input.getDouble();
                return raw == float.class || raw == Float.class ? (Object) (float) real : (Object) real;
            case 'b': return input.get() == 1;
            case 'c': return raw == String.class ? Character.toString(input.getInt()) : (Object) (char) input.getInt();
            case 's':
                byte[] bytes = new byte[input.getInt()];
                input.get(bytes);
                return new String(bytes, StandardCharsets.UTF_8);
            case 'O': return input.get() == 1 ? read(shape.parts[0], type) : null;
            case 'N': case 'R': return nodes(shape.kind == 'N', raw);
            default:
        }
        int count = shape.kind == 'L' ? input.getInt() : shape.size;
        Object array = Array.newInstance(raw(item(type)), count);
        for (int at = 0; at < count; at++) Array.set(array, at, read(shape.part(at), item(type)));
        return raw.isArray() ? array : new ArrayList<>(Arrays.asList((Object[]) array));
    }

    static Object whole(Shape shape, Class<?> raw) {
        long value = 0;
        for (int at = 0; at < shape.size; at++) value |= (input.get() & 0xffL) << 8 * at;
        if (shape.kind == 'i') value = value << 64 - 8 * shape.size >> 64 - 8 * shape.size;
        if (raw == double.class || raw == Double.class) return (double) value;
        boolean isLong = raw == long.class || raw == Long.class || value != (int) value;
        return isLong ? (Object) value : (Object) (int) value;
    }

    static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    static Field[] links(boolean isList, Class<?> node) throws NoSuchFieldException {
        return isList ? new Field[] {field(node, "next")} : new Field[] {field(node, "left"), field(node, "right")};
    }

    /** Uses the constructor with the fewest parameters, and gives it zeros and nulls. */
    static Object blank(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> best = null;
        for (Constructor<?> one : type.getDeclaredConstructors()) {
            if (best == null || one.getParameterCount() < best.getParameterCount()) best = one;
        }
        if (best == null) throw new NoSuchMethodException(type.getTypeName());
        Object[] zeros = new Object[best.getParameterCount()];
        for (int at = 0; at < zeros.length; at++) zeros[at] = Array.get(Array.newInstance(best.getParameterTypes()[at], 1), 0);
        best.setAccessible(true);
        return best.newInstance(zeros);
    }

    /** A list is filled in as a tree is, but each node has one link. */
    static Object nodes(boolean isList, Class<?> type) throws ReflectiveOperationException {
        Field val = field(type, "val");
        Field[] links = links(isList, type);
        List<Object> nodes = new ArrayList<>();
        for (int slot = -1, count = input.getInt(); slot < count - 1; slot++) {
            if (!isList && input.get() == 0) continue;
            Object node = blank(type);
            val.set(node, input.getInt());
            if (slot >= 0) links[slot % links.length].set(nodes.get(slot / links.length), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    static List<Object> slots(boolean isList, Object root) throws ReflectiveOperationException {
        List<Object> slots = new ArrayList<>();
        if (root == null) return slots;
        if (root.getClass().getName().startsWith("java.") || root.getClass().isArray()) throw new Refusal('M', root);
        Field val = field(root.getClass(), "val");
        Field[] links = links(isList, root.getClass());
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        int depth = 0;
        for (List<Object> level = List.of(root), next; !level.isEmpty(); level = next) {
            next = new ArrayList<>();
            for (Object node : level) {
                slots.add(node == null ? null : val.get(node));
                if (node == null) continue;
                seen.add(node);
                for (Field link : links) next.add(link.get(node));
            }
            // A node may be in two places, but a path longer than the count of nodes must be a cycle.
            if (!next.isEmpty() && ++depth > seen.size()) throw new Refusal('C', null);
        }
        while (slots.get(slots.size() - 1) == null) slots.remove(slots.size() - 1);
        return slots;
    }

    static void put(long value, int size) {
        for (int at = 0; at < size; at++) out.write((int) (value >> 8 * at));
    }

    static void write(Shape shape, Object value) throws ReflectiveOperationException {
        char kind = shape.kind;
        if (kind == 'O') {
            put(value == null ? 0 : 1, 1);
            if (value != null) write(shape.parts[0], value);
        } else if (kind == 'N' || kind == 'R') {
            write(kind == 'N' ? INTS : SLOTS, slots(kind == 'N', value));
        } else if (kind == 'f' && value instanceof Number) {
            double real = ((Number) value).doubleValue();
            put(shape.size == 4 ? Float.floatToIntBits((float) real) : Double.doubleToLongBits(real), shape.size);
        } else if ((kind == 'i' || kind == 'u') && value instanceof Number) {
            long whole = ((Number) value).longValue();
            int spare = 64 - 8 * shape.size;
            long kept = kind == 'i' ? whole << spare >> spare : whole << spare >>> spare;
            if (kept != whole || (double) whole != ((Number) value).doubleValue()) throw new Refusal('M', value);
            put(whole, shape.size);
        } else if (kind == 'b' && value instanceof Boolean) {
            put((Boolean) value ? 1 : 0, 1);
        } else if (kind == 'c' && (value instanceof Character || value instanceof String) && value.toString().length() == 1) {
            put(value.toString().charAt(0), 4);
        } else if (kind == 's' && value instanceof CharSequence) {
            byte[] bytes = value.toString().getBytes(StandardCharsets.UTF_8);
            put(bytes.length, 4);
            out.writeBytes(bytes);
        } else {
            Object array = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
            int count = array != null && array.getClass().isArray() ? Array.getLength(array) : -1;
            if (kind == 'L' ? count < 0 : "AT".indexOf(kind) < 0 || count != shape.size) throw new Refusal('M', value);
            if (kind == 'L') put(count, 4);
            for (int at = 0; at < count; at++) write(shape.part(at), Array.get(array, at));
        }
    }

    /** A helper may have the same name, so a public one comes first. */
    static Executable find(Class<?> owner, Wanted wanted, boolean isConstructor) throws NoSuchMethodException {
        Executable best = null;
        for (Executable one : isConstructor ? owner.getDeclaredConstructors() : owner.getDeclaredMethods()) {
            boolean fits = (isConstructor || one.getName().equals(wanted.name)) && one.getParameterCount() == wanted.params.length;
            if (fits && !one.isSynthetic() && (best == null || !Modifier.isPublic(best.getModifiers()))) best = one;
        }
        if (best == null) throw new NoSuchMethodException("it has the wrong number of parameters, or is in another class");
        best.setAccessible(true);
        return best;
    }

    static Object call(Executable target, Object instance, Wanted wanted) throws ReflectiveOperationException {
        Object[] values = new Object[wanted.params.length];
        for (int at = 0; at < values.length; at++) values[at] = read(wanted.params[at], target.getGenericParameterTypes()[at]);
        if (target instanceof Constructor) return ((Constructor<?>) target).newInstance(values);
        Object result = ((Method) target).invoke(instance, values);
        Object changed = wanted.changed < 0 ? null : values[wanted.changed];
        if (wanted.changed >= 0) write(wanted.answer, wanted.returns ? new Object[] {result, changed} : changed);
        else if (wanted.returns) write(wanted.answer, result);
        return instance;
    }

    static void answer(boolean isClass, Class<?> owner, Wanted[] methods) throws ReflectiveOperationException {
        if (!isClass) {
            Executable target = find(owner, methods[0], false);
            call(target, Modifier.isStatic(target.getModifiers()) ? null : blank(owner), methods[0]);
            return;
        }
        put(0, 4);
        Executable[] targets = new Executable[methods.length];
        for (int at = 0; at < targets.length; at++) targets[at] = find(owner, methods[at], at == 0);
        Object instance = null;
        for (int count = input.getInt(); finished < count; finished++) {
            finishedBytes = out.size();
            int index = input.get() & 0xff;
            put(index, 1);
            instance = call(targets[index], instance, methods[index]);
        }
    }

    static byte[] written(boolean isClass, int length) {
        byte[] bytes = Arrays.copyOf(out.toByteArray(), length);
        if (isClass && length > 0) ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(finished);
        out.reset();
        return bytes;
    }

    static char fail(Throwable error, String file, boolean isClass) throws ReflectiveOperationException {
        byte[] answers = written(isClass, finishedBytes);
        boolean isOwn = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError;
        while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) error = error.getCause();
        // judge names these from what the JVM prints.
        if (error instanceof VirtualMachineError) throw (VirtualMachineError) error;
        if (!isOwn) {
            char tag = error instanceof Refusal ? ((Refusal) error).tag : 'U';
            boolean isTold = error instanceof Refusal || error instanceof NoSuchMethodException;
            if (tag != 'C') write(TEXT, isTold ? error.getMessage() : "a parameter has another type");
            return tag;
        }
        int line = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (line == 0 && file.equals(frame.getFileName())) line = frame.getLineNumber();
        }
        for (String text : List.of(error.toString(), "", String.valueOf(line), "")) write(TEXT, text);
        out.writeBytes(answers);
        return 'P';
    }

    static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        field(FileDescriptor.class, "fd").set(descriptor, number);
        return descriptor;
    }

    public static void main(String[] arguments) throws Exception {
        Iterator<String> words = List.of(arguments).iterator();
        String file = words.next();
        boolean isClass = words.next().equals("class");
        String owner = words.next();
        Wanted[] methods = new Wanted[Integer.parseInt(words.next())];
        for (int at = 0; at < methods.length; at++) methods[at] = new Wanted(words);
        input = ByteBuffer.wrap(new FileInputStream(descriptor(3)).readAllBytes()).order(ByteOrder.LITTLE_ENDIAN);
        OutputStream replies = new FileOutputStream(descriptor(4));
        for (char tag = 'A'; tag == 'A' && input.hasRemaining(); ) {
            input.getInt();
            finished = finishedBytes = 0;
            try {
                answer(isClass, new Fresh().loadClass(owner), methods);
            } catch (Exception | Error error) {
                tag = fail(error, file, isClass);
            }
            System.out.flush();
            byte[] body = written(isClass && tag == 'A', out.size());
            put(tag, 1);
            put(body.length, 4);
            out.writeBytes(body);
            replies.write(written(false, out.size()));
        }
        // A thread that the solution left running must not keep the process alive.
        Runtime.getRuntime().halt(0);
    }
}
