package org.eigenscript.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Writes the registry. It is all switches and constants, so it needs no set-up and loads a topic only to call it. */
final class TableWriter {
    static final String CLASS = "org.eigenscript.builtins.BuiltinTable";

    /** HotSpot's first compiler tests the cases of a switch one by one, so a call first halves the ids down to a group of so many. */
    private static final int GROUP = 12;

    private TableWriter() {}

    static String source(List<Topic> topics) {
        StringBuilder names = new StringBuilder();
        List<String> calls = new ArrayList<>();
        int id = 0;
        for (Topic topic : topics) {
            for (Declaration builtin : topic.builtins()) {
                names.append("            case %d: return \"%s\";\n".formatted(id, builtin.name()));
                calls.add("            case %d: return %s.%s.%s(caller, arguments, count);\n"
                        .formatted(id++, topic.packageName(), topic.callsName(), CallsWriter.methodName(builtin)));
            }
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
                        return %s;
                    }
                %s}
                """.formatted(
                        BuiltinProcessor.GENERATED,
                        id,
                        bits(topics, Declaration::onlyReads),
                        bits(topics, Declaration::callsBack),
                        bits(topics, Declaration::isPure),
                        names,
                        search(0, Math.ceilDiv(id, GROUP)),
                        groups(calls));
    }

    /** An expression that calls the one group in a range that has the id. */
    private static String search(int first, int end) {
        int middle = (first + end) / 2;
        return end - first <= 1
                ? "group%d(caller, id, arguments, count)".formatted(first)
                : "(id < %d ? %s\n                : %s)"
                        .formatted(middle * GROUP, search(first, middle), search(middle, end));
    }

    private static String groups(List<String> calls) {
        StringBuilder methods = new StringBuilder();
        for (int first = 0; first == 0 || first < calls.size(); first += GROUP) {
            methods.append("""

                        private static long group%d(org.eigenscript.vm.library.Caller caller, int id, long arguments, int count) {
                            switch (id) {
                    %s            default: throw new IndexOutOfBoundsException(id);
                            }
                        }
                    """.formatted(
                    first / GROUP, String.join("", calls.subList(first, Math.min(calls.size(), first + GROUP)))));
        }
        return methods.toString();
    }

    private static String bits(List<Topic> topics, Predicate<Declaration> test) {
        return topics.stream()
                .flatMap(topic -> topic.builtins().stream())
                .map(builtin -> test.test(builtin) ? "1" : "0")
                .collect(Collectors.joining());
    }
}
