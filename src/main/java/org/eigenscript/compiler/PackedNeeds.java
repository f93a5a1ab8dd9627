package org.eigenscript.compiler;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import org.eigenscript.bytecode.Meters;
import org.eigenscript.bytecode.Packed;

/** Writes and reads {@link Needs} by whatever fields it has, so that saved code can never miss one. Metered needs are not written. */
final class PackedNeeds {
    private static final Field[] FLAGS = fields(boolean.class);
    private static final Field[] SETS = fields(NameSet.class);

    private PackedNeeds() {}

    private static Field[] fields(Class<?> wanted) {
        List<Field> found = new ArrayList<>();
        for (Field field : Needs.class.getDeclaredFields()) {
            Class<?> type = field.getType();
            if (Modifier.isStatic(field.getModifiers()) || type == Meters.class) {
                continue;
            }
            if (type != boolean.class && type != NameSet.class) {
                throw new IllegalStateException("cannot pack " + field);
            }
            if (type == wanted) {
                field.setAccessible(true);
                found.add(field);
            }
        }
        return found.toArray(new Field[0]);
    }

    static void write(Packed.Writer out, Needs needs) {
        try {
            for (Field flag : FLAGS) {
                out.flag(flag.getBoolean(needs));
            }
            for (Field set : SETS) {
                out.strings((NameSet) set.get(needs));
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Fills needs that are empty. */
    static void read(Packed.Reader in, Needs needs) {
        try {
            for (Field flag : FLAGS) {
                flag.setBoolean(needs, in.flag());
            }
            for (Field set : SETS) {
                in.strings((NameSet) set.get(needs));
            }
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
