package org.eigenscript.tools.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.eigenscript.platform.Host;
import org.eigenscript.tools.project.ToolFailure;
import org.eigenscript.vm.modules.ModuleFinder;
import org.jspecify.annotations.Nullable;

/** {@code eigenscript --pkg}, for the project in the working directory. */
public final class PackageCommand {
    private static final String USAGE = """
            Usage: eigenscript --pkg SUBCOMMAND

            Subcommands:
              add <owner>/<name> URL [TAG]   fetch a git repository, and record it in eigs.json and eigs.lock.json
              remove <owner>/<name>          take a package out of both, and out of eigs_modules
              install                        make eigs_modules hold the commits in eigs.lock.json
              update [<owner>/<name>]        move each package, or one, to the commit that its tag now names
              verify                         check the files in eigs_modules against eigs.lock.json
              list                           print the packages
            """;

    private static final String NONE = "No dependencies.";

    private interface Edit {
        Manifest apply(Manifest manifest) throws ToolFailure;
    }

    private final Host host;

    private PackageCommand(Host host) {
        this.host = host;
    }

    /** Takes the arguments after the flag, and returns the exit status. */
    public static int run(Host host, List<String> arguments) {
        return ToolFailure.statusOf(host, () -> new PackageCommand(host).dispatch(arguments));
    }

    private void dispatch(List<String> words) throws IOException {
        if (words.isEmpty()) {
            throw usage("--pkg needs a subcommand");
        }
        if (!words.getFirst().equals("help")) {
            requireNoOuterProject();
        }
        switch (words.getFirst()) {
            case "help" -> host.console().out(USAGE);
            case "add" -> add(operands(words, 2, 3));
            case "remove" -> remove(operands(words, 1, 1).getFirst());
            case "update" -> update(operands(words, 0, 1));
            case "install", "verify", "list" -> {
                operands(words, 0, 0);
                switch (words.getFirst()) {
                    case "install" -> install();
                    case "verify" -> verify();
                    default -> list();
                }
            }
            default -> throw usage("unknown subcommand '" + words.getFirst() + "'");
        }
    }

    private static List<String> operands(List<String> words, int least, int most) throws ToolFailure {
        if (words.size() <= least || words.size() > most + 1) {
            throw usage("too " + (words.size() <= least ? "few" : "many") + " arguments for " + words.getFirst());
        }
        return words.subList(1, words.size());
    }

    private static ToolFailure usage(String message) {
        return new ToolFailure(message + "\n\n" + USAGE.stripTrailing());
    }

    private void add(List<String> words) throws IOException {
        Dependency added = Dependency.of(words.get(0), words.get(1), words.size() > 2 ? words.get(2) : null);
        for (Installer.Change change : change(manifest -> manifest.with(added), added.name()::equals)) {
            Pin after = change.after();
            if (after != null && after.dependency().equals(added)) {
                say("Added " + added.name() + " -> " + added.describe() + " (" + after.shortCommit() + ")");
            } else {
                sayIfChanged(change);
            }
        }
        String entry = ModuleFinder.fileOf(added.leaf());
        if (!Files.isRegularFile(Installer.installed(host, added).folder.resolve(entry))) {
            host.console()
                    .err("Warning: the package has no " + entry + ", so 'import " + added.leaf()
                            + "' will not find it; the name after the slash should be that of its main file\n");
        }
    }

    private void remove(String name) throws IOException {
        requireKnown(name, false);
        change(manifest -> manifest.without(name), _ -> false).forEach(this::sayIfChanged);
        say("Removed " + name + " from " + Manifest.FILE + ".");
    }

    private void install() throws IOException {
        if (!isEmpty()) {
            List<Installer.Change> changes = change(manifest -> manifest, _ -> false);
            changes.forEach(change -> say(describe(change, "installed")));
            say("Installed "
                    + changes.stream().filter(change -> change.after() != null).count() + " package(s).");
        }
    }

    private void update(List<String> names) throws IOException {
        for (String name : names) {
            requireKnown(name, true);
        }
        if (isEmpty()) {
            return;
        }
        Predicate<String> isRenewed = name -> names.isEmpty() || names.contains(name);
        int count = 0;
        for (Installer.Change change : change(manifest -> manifest, isRenewed)) {
            Pin after = change.after();
            if (after != null && isRenewed.test(after.dependency().name())) {
                say(describe(change, "unchanged"));
                count++;
            } else {
                sayIfChanged(change);
            }
        }
        say("Updated " + count + " package(s).");
    }

    private void verify() throws IOException {
        Map<String, Pin> pins = Lockfile.in(host.resolve("."));
        Requirements requirements = new Requirements(manifest());
        int count = 0;
        int faults = 0;
        for (Dependency next = requirements.next(); next != null; next = requirements.next()) {
            Pin pin = pins.get(next.name());
            Checkout checkout = Installer.installed(host, next);
            count++;
            if (pin != null && pin.dependency().equals(next) && checkout.holds(pin.tree())) {
                say("  ok  " + next.name() + "  " + pin.shortCommit());
                requirements.follow(next, checkout);
            } else {
                say("  " + fault(next, pin, checkout));
                faults++;
            }
        }
        if (faults > 0) {
            throw new ToolFailure("verify failed for " + faults + " package(s); --pkg install puts them right");
        }
        say(count == 0 ? NONE : "Verified " + count + " package(s).");
    }

    private static String fault(Dependency dependency, @Nullable Pin pin, Checkout checkout) {
        if (pin == null || !pin.dependency().equals(dependency)) {
            return "NOT LOCKED: " + dependency.name() + " from " + dependency.describe();
        }
        return checkout.exists()
                ? "TREE DRIFT: the files of " + dependency.name() + " are not those of " + pin.shortCommit()
                : "MISSING: " + dependency.name();
    }

    private void list() throws IOException {
        List<Dependency> own = manifest().dependencies;
        Map<String, Pin> others = new LinkedHashMap<>(Lockfile.in(host.resolve(".")));
        say(own.isEmpty() ? NONE : own.size() + (own.size() == 1 ? " dependency:" : " dependencies:"));
        for (Dependency dependency : own) {
            say(listed(dependency, others.remove(dependency.name())));
        }
        if (!own.isEmpty() && !others.isEmpty()) {
            say("Needed by those:");
            others.values().forEach(pin -> say(listed(pin.dependency(), pin)));
        }
    }

    private static String listed(Dependency dependency, @Nullable Pin pin) {
        boolean isLocked = pin != null && pin.dependency().equals(dependency);
        return "  " + dependency.name() + "  " + dependency.git() + "  "
                + Objects.requireNonNullElse(dependency.tag(), "(no tag)")
                + (pin != null && isLocked ? "  [locked @ " + pin.shortCommit() + "]" : "  [not locked]");
    }

    private List<Installer.Change> change(Edit edit, Predicate<String> isRenewed) throws IOException {
        try (Transaction transaction = new Transaction(host)) {
            Manifest before = manifest();
            Manifest after = edit.apply(before);
            if (!after.text().equals(before.text())) {
                transaction.write(Manifest.FILE, after.text());
            }
            return new Installer(host, transaction).run(after, isRenewed);
        }
    }

    private void requireNoOuterProject() throws ToolFailure {
        String project = new ModuleFinder(host).projectOf(host.workingDirectory());
        if (project != null && !host.isFile(Manifest.FILE)) {
            throw new ToolFailure(
                    "this folder is inside the project '" + project + "/'; run --pkg there, or make this one"
                            + " a project with an " + Manifest.FILE + " that holds {}");
        }
    }

    private Manifest manifest() throws IOException {
        String folder = host.workingDirectory();
        return Manifest.in(host.resolve("."), folder.substring(folder.lastIndexOf('/') + 1), Manifest.FILE);
    }

    /** Says so if there is nothing to do, in which case a folder that is no project gets no files. */
    private boolean isEmpty() throws IOException {
        boolean isEmpty =
                manifest().dependencies.isEmpty() && !(host.exists(Manifest.FILE) && host.exists(Lockfile.FILE));
        if (isEmpty) {
            say(NONE);
        }
        return isEmpty;
    }

    private void requireKnown(String name, boolean mayBeIndirect) throws IOException {
        if (manifest().dependencies.stream()
                        .noneMatch(dependency -> dependency.name().equals(name))
                && !(mayBeIndirect && Lockfile.in(host.resolve(".")).containsKey(name))) {
            throw new ToolFailure(
                    "'" + name + "' is not in " + Manifest.FILE + "; --pkg list gives each <owner>/<name>");
        }
    }

    private void sayIfChanged(Installer.Change change) {
        if (!Objects.equals(change.before(), change.after())) {
            say(describe(change, "installed"));
        }
    }

    private static String describe(Installer.Change change, String ifSameCommit) {
        Pin before = change.before();
        Pin after = change.after();
        if (after == null) {
            return "  removed  " + Objects.requireNonNull(before).dependency().name();
        }
        String name = after.dependency().name();
        if (before != null && !before.commit().equals(after.commit())) {
            return "  updated  " + name + "  " + before.shortCommit() + " -> " + after.shortCommit();
        }
        return "  " + (before == null ? "installed" : ifSameCommit) + "  " + name + "  " + after.shortCommit();
    }

    private void say(String line) {
        host.console().out(line + "\n");
    }
}
