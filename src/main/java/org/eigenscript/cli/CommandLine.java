package org.eigenscript.cli;

import java.util.ArrayList;
import java.util.List;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.syntax.NearNames;
import org.eigenscript.syntax.Source;
import org.eigenscript.tools.ApiCommand;
import org.eigenscript.tools.FormatCommand;
import org.eigenscript.tools.LintCommand;
import org.eigenscript.tools.TestCommand;
import org.eigenscript.tools.Timeout;
import org.eigenscript.tools.TokensCommand;
import org.eigenscript.tools.bundle.BundleCommand;
import org.eigenscript.tools.debug.front.DebugCommands;
import org.eigenscript.tools.lsp.LspCommand;
import org.eigenscript.tools.packages.NewCommand;
import org.eigenscript.tools.packages.PackageCommand;
import org.eigenscript.tools.profile.Profiler;

/** Reads the flags before the program. Every word after the program belongs to the program. */
final class CommandLine {
    private CommandLine() {}

    static int run(Host host, Launch launch, List<String> words) {
        int at = 0;
        while (at < words.size()) {
            String word = words.get(at++);
            List<String> rest = words.subList(at, words.size());
            if (!word.startsWith("-")) {
                return launch.runFile(word, rest);
            }
            Flag flag = Flag.spelled(word);
            if (flag == null) {
                return usage(host, "unknown option '" + word + "' (" + advice(word) + ")");
            }
            if (flag.group == Flag.Group.TOOL && at > 1) {
                return usage(host, word + " cannot follow " + words.getFirst());
            }
            if (flag.group == Flag.Group.PROGRAM && !flag.operands.isEmpty() && rest.isEmpty()) {
                return usage(host, word + " needs a value: " + word + " " + flag.operands);
            }
            switch (flag) {
                case INTERACTIVE -> launch.staysInteractive = true;
                case OBSERVE -> launch.watchesEverything = true;
                case HEAP_REPORT -> launch.reportsHeap = true;
                case DISASSEMBLE -> launch.disassembles = true;
                case PROFILE -> launch.flameGraph = Profiler.PICTURE;
                case PROFILE_TO -> launch.flameGraph = words.get(at++);
                case JIT_LOG -> launch.logsJit = true;
                case DUMP_ASM -> launch.dumpsAsm = true;
                case TRACE -> launch.tape = words.get(at++);
                case TIMEOUT -> {
                    launch.timeout = words.get(at++);
                    if (!Timeout.isValid(launch.timeout)) {
                        return usage(host, Timeout.USAGE);
                    }
                }
                case CODE -> {
                    return launch.run(Source.of("<command line>", rest.getFirst()), afterFirst(rest));
                }
                case STDIN -> {
                    return launch.run(Source.of(Source.STDIN, host.console().readAll()), rest);
                }
                case END -> {
                    return rest.isEmpty()
                            ? usage(host, "-- needs a file to run")
                            : launch.runFile(rest.getFirst(), afterFirst(rest));
                }
                default -> {
                    return tool(host, flag, rest);
                }
            }
        }
        if (launch.disassembles
                || launch.reportsHeap
                || launch.tape != null
                || launch.flameGraph != null
                || launch.timeout != null) {
            return usage(host, String.join(" ", words) + " needs a file to run");
        }
        return launch.run(null, List.of());
    }

    private static int tool(Host host, Flag flag, List<String> arguments) {
        if (flag.group == Flag.Group.TOOL
                && (flag == Flag.DEBUG ? arguments.indexOf("--help") == 0 : arguments.contains("--help"))) {
            return print(host, Help.text());
        }
        return switch (flag) {
            case HELP -> print(host, Help.text());
            case VERSION -> print(host, Language.VERSION + "\n");
            case BUILD_INFO ->
                arguments.isEmpty() ? print(host, BuildInfo.text()) : usage(host, "--build-info takes no arguments");
            case TOKENS ->
                arguments.size() == 1
                        ? TokensCommand.run(host, arguments.getFirst())
                        : usage(host, "--dump-tokens needs one file");
            case NEW ->
                arguments.size() == 1
                        ? NewCommand.run(host, arguments.getFirst())
                        : usage(host, "--new needs one name");
            case PACKAGES -> PackageCommand.run(host, arguments);
            case BUNDLE -> BundleCommand.run(host, arguments);
            case DEBUG -> DebugCommands.debug(host, arguments, Main::runPrepared);
            case STEP -> DebugCommands.step(host, arguments);
            case DAP -> DebugCommands.serve(host, arguments, Main::runPrepared);
            case API -> ApiCommand.run(host, arguments);
            case FORMAT -> FormatCommand.run(host, arguments);
            case LANGUAGE_SERVER -> LspCommand.run(host, arguments, UserCache.sources(host));
            case LINT -> LintCommand.run(host, arguments);
            case TEST -> TestCommand.run(host, arguments, Main::run);
            default -> throw new IllegalArgumentException(flag + " is no tool");
        };
    }

    private static String advice(String unknown) {
        List<String> known = new ArrayList<>();
        for (Flag flag : Flag.values()) {
            known.addAll(flag.spellings());
        }
        String near = NearNames.closest(unknown, known);
        return near == null ? "try --help" : "did you mean " + near + "?";
    }

    private static List<String> afterFirst(List<String> words) {
        return words.subList(1, words.size());
    }

    private static int print(Host host, String text) {
        host.console().out(text);
        return 0;
    }

    private static int usage(Host host, String message) {
        return Main.fail(host, Main.USAGE, message);
    }
}
