package org.eigenscript.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.tools.catalog.Api;

/** {@code --api}: lists the library. With a filter, it also says how each match is called and what it does. */
public final class ApiCommand {
    private record Member(String module, Api.Function function) {
        String name() {
            return module + "." + function.name();
        }

        List<String> parameterNames() {
            return function.parameters().stream()
                    .map(parameter -> parameter.split(" ", 2)[0])
                    .toList();
        }
    }

    private ApiCommand() {}

    public static int run(Host host, List<String> arguments) {
        List<String> words = new ArrayList<>(arguments);
        boolean json = words.removeIf("--json"::equals);
        if (words.size() > 1 || (!words.isEmpty() && words.getFirst().startsWith("-"))) {
            host.console().err("Error: --api takes only --json and one filter\n");
            return 2;
        }
        String filter = words.isEmpty() ? "" : words.getFirst();
        List<Api.Builtin> builtins = Api.builtins().stream()
                .filter(builtin -> matches(builtin.name(), filter))
                .toList();
        List<Member> members = Api.modules().stream()
                .flatMap(module -> module.functions().stream().map(function -> new Member(module.name(), function)))
                .filter(member -> matches(member.name(), filter))
                .toList();
        host.console().out(json ? json(builtins, members) : text(builtins, members, !filter.isEmpty()));
        if (builtins.isEmpty() && members.isEmpty()) {
            host.console().err("No builtin or module function has '" + filter + "' in its name.\n");
            return 1;
        }
        return 0;
    }

    private static boolean matches(String name, String filter) {
        return name.toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT));
    }

    private static String text(List<Api.Builtin> builtins, List<Member> members, boolean explains) {
        StringBuilder text = new StringBuilder();
        for (Api.Builtin builtin : builtins) {
            text.append("builtin " + builtin.name() + "\n");
            text.append(explains ? explanation(builtin.call(), builtin.doc()) : "");
        }
        for (Member member : members) {
            Api.Function function = member.function();
            text.append("lib " + member.name() + "(" + String.join(", ", member.parameterNames()) + ")\n");
            text.append(explains ? explanation(member.module() + "." + function.call(), function.doc()) : "");
        }
        return text.toString();
    }

    private static String explanation(String call, String doc) {
        return "    " + call + "\n    " + doc + "\n";
    }

    private static String json(List<Api.Builtin> builtins, List<Member> members) {
        List<String> entries = members.stream()
                .map(member -> "\n  {\"module\": " + Quoted.json(member.module()) + ", \"name\": "
                        + Quoted.json(member.function().name()) + ", \"params\": " + array(member.parameterNames())
                        + "}")
                .toList();
        return "{\"version\": " + Quoted.json(Language.VERSION) + ",\n \"builtins\": "
                + array(builtins.stream().map(Api.Builtin::name).toList())
                + ",\n \"extensions\": {},\n \"lib\": [" + String.join(",", entries) + "\n]}\n";
    }

    private static String array(List<String> texts) {
        return texts.stream().map(Quoted::json).toList().toString();
    }
}
