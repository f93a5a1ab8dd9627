package org.eigenscript.processor;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the registry. It is all switches and constants, so it needs no set-up and loads a topic only to call it. */
final class TableWriter {
    static final String CLASS = "org.eigenscript.builtins.BuiltinTable";

    /** A case of the dispatch takes 12 bytes, and HotSpot never compiles a method of 8,000. */
    private static final int MAX_BUILTINS = 560;

    private TableWriter() {}

    static String source(List<Topic> topics) {
        StringBuilder names = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        int id = 0;
        for (Topic topic : topics) {
            for (Declaration builtin : topic.builtins()) {
                names.append("            case %d: return \"%s\";\n".formatted(id, builtin.name()));
                calls.append("            case %d: return %s.%s.%s(caller, arguments, count);\n"
                        .formatted(id++, topic.packageName(), topic.callsName(), CallsWriter.methodName(builtin)));
            }
        }
        if (id > MAX_BUILTINS) {
            throw new IllegalArgumentException("too many builtins for one dispatch method: " + id);
        }
        return """
                package org.eigenscript.builtins;

                %s
                public final class BuiltinTable implements org.eigenscript.vm.library.BuiltinLibrary {
                    public BuiltinTable() {}

                    @Override
                    public int count() {
                        return %d;
                    }

                    @Override
                    public boolean onlyReads(int id) {
                        return "%s".charAt(id) == '1';
                    }

                    @Override
                    public boolean callsBack(int id) {
                        return "%s".charAt(id) == '1';
                    }

                    @Override
                    public boolean isPure(int id) {
                        return "%s".charAt(id) == '1';
                    }

                    @Override
                    public String name(int id) {
                        switch (id) {
                %s            default: throw new IndexOutOfBoundsException(id);
                        }
                    }

                    @Override
                    public long call(org.eigenscript.vm.library.Caller caller, int id, long arguments, int count) {
                        switch (id) {
                %s            default: throw new IndexOutOfBoundsException(id);
                        }
                    }
                }
                """.formatted(
                        BuiltinProcessor.GENERATED,
                        id,
                        bits(topics, Declaration::onlyReads),
                        bits(topics, Declaration::callsBack),
                        bits(topics, Declaration::isPure),
                        names,
                        calls);
    }

    private static String bits(List<Topic> topics, Predicate<Declaration> test) {
        return topics.stream()
                .flatMap(topic -> topic.builtins().stream())
                .map(builtin -> test.test(builtin) ? "1" : "0")
                .collect(Collectors.joining());
    }
}
