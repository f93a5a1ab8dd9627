package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.eigenscript.compiler.Unit;
import org.eigenscript.compiler.UnitKind;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Span;
import org.jspecify.annotations.Nullable;

/** Applies every rule to a file, and leaves out the findings that the file or its project allows. */
public final class Linter {
    /**
     * What the linter found in one file.
     *
     * @param findings in the order of their lines
     * @param refusal why the file cannot run, if it has a parse or a compile error; that is among the findings too
     */
    public record Result(List<Finding> findings, @Nullable SyntaxException refusal) {}

    private final Host host;
    private final Predefined predefined = new Predefined();

    public Linter(Host host) {
        this.host = host;
    }

    public Result lint(String path) {
        Subject subject;
        try {
            Source source = Source.of(path, Bytes.decode(host.readFile(path)));
            subject = new Subject(source, Parser.parse(source));
        } catch (IOException e) {
            String message = "cannot read file '" + path + "'";
            return new Result(List.of(new Finding(Code.UNREADABLE, path, 0, Span.NO_COLUMN, message)), null);
        } catch (SyntaxException e) {
            int column = Math.max(1, e.column());
            return new Result(List.of(new Finding(Code.PARSE_ERROR, path, e.line(), column, e.getMessage())), e);
        }
        Directives directives = new Directives(subject);
        LoadedNames loaded = new LoadedNames(host, subject, directives.composers());
        UndefinedNames.check(subject, predefined, loaded);
        Shadowing.check(subject, predefined);
        UnusedNames.check(subject, predefined);
        OutwardWrites.check(subject);
        DeadCode.check(subject);
        ArgumentLists.check(subject);
        ObserverUse.check(subject);
        MixedTrajectories.check(subject);
        EndedVariables.check(subject);
        FailureTests.check(subject);
        Upgrades.check(subject, host, loaded);

        Set<String> allowed = ProjectFile.allowedCodes(host, path);
        subject.findings.removeIf(finding -> directives.allows(finding) || Directives.lists(allowed, finding));
        SyntaxException refusal = compile(subject);
        subject.findings.sort(Comparator.comparingInt(Finding::line));
        return new Result(List.copyOf(subject.findings), refusal);
    }

    /** Making the unit raises every compile error, so it is dropped without emitting any code. */
    private @Nullable SyntaxException compile(Subject subject) {
        try {
            new Unit(subject.source, UnitKind.SCRIPT, predefined.library);
            return null;
        } catch (SyntaxException e) {
            subject.report(Code.COMPILE_ERROR, e.line(), e.getMessage());
            return e;
        }
    }
}
