package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lower.Listing;
import org.eigenscript.jit.lower.MachineCode;
import org.eigenscript.platform.Host;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Lays out machine code for reading: source lines, and under each its instructions beside the operations that they encode. */
public final class Assembly {
    private static final int BYTES_PER_ROW = 12;

    private final Host host;
    private @Nullable Objdump objdump;

    Assembly(Host host) {
        this.host = host;
    }

    /** Compiles a function for what it has seen so far, hot or not, and returns the listing or why there is none. */
    public static String ofFunction(VmThread thread, Chunk chunk) {
        if (!(thread.vm().tier() instanceof Jit jit)) {
            return "no machine code: the native tier is off\n";
        }
        CompileQueue.Job job =
                new CompileQueue.Job(jit.profile(chunk), Graph.FUNCTION_ENTRY, jit.assumptions(thread.heap()));
        Code code;
        try {
            code = jit.queue.translate(job);
        } catch (RuntimeException | StackOverflowError e) {
            return "no machine code: " + JitLog.fault(e) + "\n";
        }
        if (code == null) {
            return "no machine code: " + job.refusal + "\n";
        }
        try {
            return new Assembly(thread.host()).of(code);
        } finally {
            code.free(jit.sites);
        }
    }

    /** The code must not have been installed yet. */
    String of(Code code) {
        String title = JitLog.title(code.profile.chunk, code.entryPc);
        return of(title, Objects.requireNonNull(code.machine), code.linkage.backend);
    }

    String of(String title, MachineCode machine, Backend backend) {
        if (objdump == null) {
            objdump = new Objdump(host, backend);
        }
        Listing listing = new Listing(machine, backend);
        NavigableMap<Integer, String> instructions = objdump.disassemble(listing.bytes);
        StringBuilder text = new StringBuilder("== " + title + ", "
                + backend.name() + ", " + listing.bytes.length + " bytes"
                + (listing.isExact ? "" : " (with each operation encoded alone)") + "\n");
        Origin shown = null;
        int end = 0;
        for (Listing.Entry entry : listing.entries) {
            Origin position = entry.position();
            if (!entry.isLabel() && position != null && (shown == null || !shown.sharesLineWith(position))) {
                text.append("; ").append(heading(position)).append('\n');
                shown = position;
            }
            end = entry.end();
            NavigableMap<Integer, String> rows = instructions.isEmpty()
                    ? hex(listing.bytes, entry.start(), end)
                    : instructions.subMap(entry.start(), true, end, false);
            if (entry.isLabel()) {
                append(text, rows, "padding");
                text.append(entry.text()).append('\n');
            } else {
                append(text, rows, entry.text() + note(entry.site()));
            }
        }
        append(text, hex(listing.bytes, end, listing.bytes.length), "constants");
        return text.append('\n').toString();
    }

    private static String heading(Origin position) {
        List<String> callers = new ArrayList<>();
        for (Origin caller = position.caller; caller != null; caller = caller.caller) {
            callers.add(caller.chunk.place(caller.pc));
        }
        return position.chunk.place(position.pc) + "  " + position.chunk.quote(position.pc)
                + (callers.isEmpty() ? "" : "  (inlined at " + String.join(" in ", callers) + ")");
    }

    private static String note(@Nullable Site site) {
        return site == null ? "" : "  -- " + Reasons.of(site);
    }

    private static NavigableMap<Integer, String> hex(byte[] bytes, int start, int end) {
        NavigableMap<Integer, String> rows = new TreeMap<>();
        for (int at = start; at < end; at += BYTES_PER_ROW) {
            rows.put(at, HexFormat.ofDelimiter(" ").formatHex(bytes, at, Math.min(end, at + BYTES_PER_ROW)));
        }
        return rows;
    }

    /** The operation stands beside the first of its rows. */
    private static void append(StringBuilder text, Map<Integer, String> rows, String operation) {
        String beside = operation;
        for (Map.Entry<Integer, String> row : rows.entrySet()) {
            text.append(String.format(Locale.ROOT, "%6x  %-40s %s", row.getKey(), row.getValue(), beside)
                            .stripTrailing())
                    .append('\n');
            beside = "";
        }
    }
}
