package org.eigenscript.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.util.Elements;
import org.eigenscript.processor.Declaration.Parameter;
import org.eigenscript.processor.Declaration.Role;

/** Writes the class that stands between the VM and one topic: for each builtin, a method that checks and calls. */
final class CallsWriter {
    private final Elements elements;
    private final Topic topic;
    private final StringBuilder out = new StringBuilder();

    private CallsWriter(Elements elements, Topic topic) {
        this.elements = elements;
        this.topic = topic;
    }

    static String source(Elements elements, Topic topic) {
        return new CallsWriter(elements, topic).write();
    }

    /** The prefix keeps a builtin's name clear of Java's keywords. */
    static String methodName(Declaration builtin) {
        return "call_" + builtin.name();
    }

    private String write() {
        out.append("""
                package %s;

                import org.eigenscript.heap.values.Kind;
                import org.eigenscript.heap.Lists;
                import org.eigenscript.heap.values.ScriptError;
                import org.eigenscript.heap.Strings;
                import org.eigenscript.heap.values.Value;
                import org.eigenscript.vm.library.Arguments;
                import org.eigenscript.vm.library.Caller;

                %s
                public final class %s {
                    private %3$s() {}
                """.formatted(topic.packageName(), BuiltinProcessor.GENERATED, topic.callsName()));
        topic.builtins().forEach(this::method);
        return out.append("}\n").toString();
    }

    private void line(int depth, String code) {
        out.append("    ".repeat(depth)).append(code).append('\n');
    }

    private void method(Declaration builtin) {
        out.append('\n');
        line(1, "public static long " + methodName(builtin) + "(Caller caller, long arguments, int count) {");
        List<Parameter> passed = builtin.passed();
        if (passed.size() == 1) {
            line(2, "long a0 = Arguments.packed(caller, arguments, count);");
        } else if (passed.size() > 1) {
            spread(builtin);
        }
        for (int i = 0; i < passed.size(); i++) {
            check(builtin, passed.get(i), "a" + i);
        }
        call(builtin);
        line(1, "}");
    }

    private void spread(Declaration builtin) {
        line(2, "int size = Arguments.spreadCount(arguments, count);");
        line(2, "long items = Arguments.spread(arguments, count);");
        if (builtin.required() > 0) {
            line(2, "if (size < " + builtin.required() + ") {");
            fail(builtin.onMissing(), "(count == 1 ? Arguments.get(arguments, 0) : Value.NULL)");
            line(2, "}");
        }
        List<Parameter> passed = builtin.passed();
        line(
                2,
                "Arguments.requireAtMost(" + elements.getConstantExpression(builtin.name()) + ", " + passed.size()
                        + ", size);");
        for (int i = 0; i < passed.size(); i++) {
            String read = "Arguments.get(items, " + i + ")";
            line(
                    2,
                    "long a" + i + " = "
                            + (i < builtin.required() ? read : "size > " + i + " ? " + read + " : Value.UNBOUND")
                            + ";");
        }
        // The builtin, or another thread while it waits, may change the very list that its arguments came from.
        line(2, "if (items != arguments) {");
        for (int i = 0; i < passed.size(); i++) {
            if (passed.get(i).role() == Role.VALUE) {
                line(3, "Arguments.keep(caller, a" + i + ");");
            }
        }
        line(2, "}");
    }

    private void check(Declaration builtin, Parameter parameter, String variable) {
        if (parameter.types().isEmpty()) {
            return;
        }
        String accepted =
                parameter.types().stream().map(type -> type.test(variable)).collect(Collectors.joining(" || "));
        line(2, "if (!(" + accepted + (parameter.isOptional() ? " || " + variable + " == Value.UNBOUND" : "") + ")) {");
        fail(builtin.onMismatch(parameter), variable);

        line(2, "}");
    }

    private void fail(String text, String value) {
        line(3, "throw ScriptError.type(" + message(text, value) + ");");
    }

    private String message(String text, String value) {
        String literal = elements.getConstantExpression(text);
        return text.contains("{type}") ? "Arguments.naming(" + literal + ", " + value + ")" : literal;
    }

    private void call(Declaration builtin) {
        List<String> operands = new ArrayList<>();
        int next = 0;
        for (Parameter parameter : builtin.parameters()) {
            operands.add(operand(parameter, "a" + next));
            next += parameter.isPassed() ? 1 : 0;
        }
        String call =
                topic.className() + "." + builtin.method().getSimpleName() + "(" + String.join(", ", operands) + ")";
        String type = builtin.method().getReturnType().toString();
        switch (type) {
            case "long" -> line(2, "return " + call + ";");
            case "double" -> line(2, "return Value.of(caller.mathFlags().clamp(" + call + "));");
            case "int", "boolean" -> line(2, "return Value.of(" + call + ");");
            case "java.lang.String" -> line(2, "return Strings.of(caller.heap(), " + call + ");");
            case "void" -> {
                line(2, call + ";");
                line(2, "return Value.NULL;");
            }
            default -> throw new IllegalArgumentException(builtin.name() + ": a builtin cannot return a " + type);
        }
    }

    private String operand(Parameter parameter, String variable) {
        return switch (parameter.role()) {
            case CALLER -> "caller";
            case HEAP -> "caller.heap()";
            case WINDOW -> "arguments";
            case COUNT -> "count";
            case VALUE -> variable;
            case NUMBER ->
                orElse(
                        parameter,
                        variable,
                        "Value.number",
                        parameter.attributes().values().getOrDefault("fallback", 0.0));
            case TEXT -> orElse(parameter, variable, "Strings.text", "");
        };
    }

    private String orElse(Parameter parameter, String variable, String reader, Object fallback) {
        String read = reader + "(" + variable + ")";
        if (!parameter.isOptional()) {
            return read;
        }
        boolean isNan = fallback instanceof Double number && number.isNaN();
        return variable + " == Value.UNBOUND ? " + (isNan ? "Double.NaN" : elements.getConstantExpression(fallback))
                + " : " + read;
    }
}
