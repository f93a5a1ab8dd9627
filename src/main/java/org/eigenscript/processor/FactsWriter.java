package org.eigenscript.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes what the layers below the builtins know of them by name, so that no such layer spells one. */
final class FactsWriter {
    static final String NAMES_CLASS = "org.eigenscript.compiler.BuiltinNames";
    static final String FACTS_CLASS = "org.eigenscript.vm.library.BuiltinFacts";
    static final String PACKAGES_CLASS = "org.eigenscript.builtins.BuiltinPackages";

    private FactsWriter() {}

    /** A constant for each {@code Builtin.Special}. Java copies constants into their users, so the class is never loaded. */
    static String names(List<Topic> topics) {
        StringBuilder constants = new StringBuilder();
        Map<String, String> holders = new HashMap<>();
        for (Declaration builtin : declaring(topics, "special", "NONE")) {
            String special = builtin.attributes().text("special");
            String other = holders.put(special, builtin.name());
            if (other != null) {
                throw new IllegalArgumentException(other + " and " + builtin.name() + " are both " + special);
            }
            constants.append("    public static final String %s = \"%s\";\n".formatted(special, builtin.name()));
        }
        return source(NAMES_CLASS, constants.toString());
    }

    static String facts(List<Topic> topics) {
        return source(
                FACTS_CLASS,
                lookup(topics, "intrinsic", "Intrinsic", "NONE") + lookup(topics, "tape", "TapeRole", "LIVE"));
    }

    /** The Java package that declares each builtin, which tells the bundler what libraries a program can use. */
    static String packages(List<Topic> topics) {
        StringBuilder cases = new StringBuilder();
        for (Topic topic : topics) {
            for (Declaration builtin : topic.builtins()) {
                cases.append(
                        "            case \"%s\": return \"%s\";\n".formatted(builtin.name(), topic.packageName()));
            }
        }
        return source(PACKAGES_CLASS, """
                    public static String of(String builtin) {
                        switch (builtin) {
                %s            default: return "";
                        }
                    }
                """.formatted(cases));
    }

    /** A method from the name of a builtin to the value of one of its attributes. */
    private static String lookup(List<Topic> topics, String attribute, String enumName, String unset) {
        String type = "org.eigenscript.vm.library.Builtin." + enumName;
        StringBuilder cases = new StringBuilder();
        for (Declaration builtin : declaring(topics, attribute, unset)) {
            cases.append("            case \"%s\": return %s.%s;\n"
                    .formatted(builtin.name(), type, builtin.attributes().text(attribute)));
        }
        return """
                    public static %1$s %2$s(String builtin) {
                        switch (builtin) {
                %3$s            default: return %1$s.%4$s;
                        }
                    }
                """.formatted(type, attribute, cases, unset);
    }

    private static List<Declaration> declaring(List<Topic> topics, String attribute, String unset) {
        return topics.stream()
                .flatMap(topic -> topic.builtins().stream())
                .filter(builtin -> !builtin.attributes().text(attribute).equals(unset))
                .toList();
    }

    private static String source(String className, String members) {
        int dot = className.lastIndexOf('.');
        return """
                package %s;

                %s
                public final class %s {
                    private %3$s() {}

                %s}
                """.formatted(
                        className.substring(0, dot), BuiltinProcessor.GENERATED, className.substring(dot + 1), members);
    }
}
