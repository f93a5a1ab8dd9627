package org.eigenscript.builtins.regex;

import java.util.concurrent.atomic.AtomicReference;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.library.Caller;
import org.jspecify.annotations.Nullable;

/** A parsed pattern, with what its {@link Scan}s share. The engines that few searches need are made only then. */
final class CompiledPattern {
    final int hash;
    final int groups;
    private final byte[] spelling;
    private final Node tree;
    private volatile @Nullable Program program;
    private volatile @Nullable LinearRegex linear;

    /** The last scan, unless a search has it. A second thread makes its own. */
    private final AtomicReference<@Nullable Scan> idle = new AtomicReference<>();

    /**
     * Raises {@code value} for a malformed pattern, and {@code limit} for an oversized one.
     *
     * @param builtin the name that errors start with
     */
    CompiledPattern(String builtin, long pattern) {
        hash = Strings.hash(pattern);
        spelling = Strings.bytes(pattern);
        PatternParser parser = new PatternParser(builtin, Bytes.decode(spelling));
        tree = parser.choice();
        groups = parser.groups();
    }

    boolean isSpelled(long pattern) {
        if (Strings.length(pattern) != spelling.length) {
            return false;
        }
        long data = Strings.data(pattern);
        int at = 0;
        while (at <= spelling.length - Long.BYTES && Memory.getLong(data + at) == Memory.getLong(spelling, at)) {
            at += Long.BYTES;
        }
        while (at < spelling.length && (byte) Memory.getByte(data + at) == spelling[at]) {
            at++;
        }
        return at == spelling.length;
    }

    /** Whether {@link #linear} may be asked for. Such a pattern is small too. */
    boolean isLinear() {
        return LinearRegex.accepts(tree);
    }

    LinearRegex linear() {
        LinearRegex regex = linear;
        if (regex == null) {
            regex = new LinearRegex(tree);
            linear = regex;
        }
        return regex;
    }

    /** A search of a string, which the caller keeps alive. Nothing else is borrowed, so other threads may collect meanwhile. */
    Scan scan(Caller caller, long text, boolean withGroups) {
        Scan scan = idle.getAndSet(null);
        if (scan == null) {
            Program known = program;
            known = known == null ? new Program(tree, groups) : known;
            program = known;
            scan = new Scan(this, known);
        }
        scan.read(caller, text, withGroups);
        return scan;
    }

    void keep(Scan scan) {
        idle.lazySet(scan);
    }
}
