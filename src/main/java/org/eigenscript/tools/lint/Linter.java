package org.eigenscript.tools.lint;

import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eigenscript.compiler.Unit;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Parser;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.tree.Stmt;

/** Applies every rule to a file, and leaves out the findings that the file or its project allows. */
public final class Linter {

    private final Host host;
    private final Predefined predefined = new Predefined();

    /** By their files, so that each is read once for a whole folder. */
    private final Map<String, Optional<ImportedModules.Members>> parsedModules = new HashMap<>();

    public Linter(Host host) {
        this.host = host;
    }

    /** Makes the next file read its modules afresh, since they may have changed. */
    public void forgetModules() {
        parsedModules.clear();
    }

    /** The findings come in the order of their lines. */
    public List<Finding> lint(String path) {
        try {
            return lint(Source.of(path, Bytes.decode(host.readFile(path))));
        } catch (IOException e) {
            return List.of(Finding.unreadable(path, "cannot read file '" + path + "'"));
        }
    }

    public List<Finding> lint(Source source) {
        try {
            return lint(source, Parser.parse(source));
        } catch (SyntaxException e) {
            return List.of(Finding.refusal(Code.PARSE_ERROR, source.name(), e));
        }
    }

    /** The same for a source that has been parsed. */
    public List<Finding> lint(Source source, List<Stmt> body) {
        Subject subject = new Subject(source, body);
        Directives directives = new Directives(subject);
        LoadedNames loaded = new LoadedNames(host, source, subject.body, directives.composers());
        UndefinedNames.check(subject, predefined, loaded);
        Shadowing.check(subject, predefined);
        UnusedNames.check(subject, predefined);
        OutwardWrites.check(subject);
        DeadCode.check(subject);
        ImportedModules modules = new ImportedModules(host, subject, parsedModules);
        modules.check();
        ArgumentLists.check(subject, predefined, loaded, modules);
        ObserverUse.check(subject);
        MixedTrajectories.check(subject);
        EndedVariables.check(subject);
        FailureTests.check(subject);
        Upgrades.check(subject, host, loaded);

        Set<String> allowed = ProjectFile.allowedCodes(host, source.name());
        subject.findings.removeIf(finding -> directives.allows(finding) || Directives.lists(allowed, finding));
        compile(subject);
        subject.findings.sort(Comparator.comparingInt(Finding::line));
        return List.copyOf(subject.findings);
    }

    private void compile(Subject subject) {
        try {
            Unit.check(subject.source, subject.body, predefined.library);
        } catch (SyntaxException e) {
            subject.findings.add(Finding.refusal(Code.COMPILE_ERROR, subject.source.name(), e));
        }
    }
}
