package org.eigenscript.processor;

import java.util.List;
import java.util.Locale;

/** One class of builtins, in the order of its source. */
record Topic(String packageName, String className, String javadoc, List<Declaration> builtins) {
    /** The generated class that checks arguments and calls this one. */
    String callsName() {
        return className + "Calls";
    }

    /** {@code TextBuilderBuiltins} is "Text builder". */
    String title() {
        String words = className.replaceFirst("Builtins$", "").replaceAll("(?<=[a-z])([A-Z])", " $1");
        return words.charAt(0) + words.substring(1).toLowerCase(Locale.ROOT);
    }

    /** The first sentence of the Javadoc, as Markdown. */
    String summary() {
        return javadoc.strip()
                .replaceAll("\\s+", " ")
                .replaceFirst("\\. .*", ".")
                .replaceAll("\\{@(?:code|link) ([^}]*)}", "`$1`");
    }
}
