package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eigenscript.bytecode.Chunk;
import org.eigenscript.bytecode.Op;
import org.eigenscript.heap.Cells;
import org.eigenscript.heap.Strings;
import org.eigenscript.heap.memory.Memory;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.ir.Origin;
import org.eigenscript.jit.lir.NativeContext;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lower.Listing;
import org.eigenscript.jit.lower.MachineCode;
import org.eigenscript.platform.Bytes;
import org.eigenscript.vm.frames.CallFrame;
import org.eigenscript.vm.runtime.Sampler;
import org.eigenscript.vm.runtime.Vm;
import org.eigenscript.vm.runtime.VmThread;
import org.jspecify.annotations.Nullable;

/** Reports the native tier's work on stderr, for {@code --jit-log} and {@code --dump-asm}. */
public final class JitLog {
    private static final int SUMMARY_ROWS = 20;

    /** How often one site has been left through. */
    private static final class Count {
        final String text;
        long times;

        Count(String text) {
            this.text = text;
        }
    }

    private final Vm vm;
    private final Jit jit;
    private final boolean logs;
    private final @Nullable Assembly assembly;
    private final Map<Site, Count> failures = new HashMap<>();
    private final Map<Site, Count> exits = new HashMap<>();
    private final Map<Sampler.Position, Count> misses = new HashMap<>();
    private final Count returns = new Count("returns to interpreted code or to a builtin");
    private long compileNanos;

    private JitLog(Vm vm, Jit jit, boolean logs, boolean dumps) {
        this.vm = vm;
        this.jit = jit;
        this.logs = logs;
        assembly = dumps ? new Assembly(vm.host) : null;
    }

    /** Starts reporting. If the VM has no native tier it says so, and returns null. */
    public static @Nullable JitLog attach(Vm vm, boolean logs, boolean dumps) {
        if (!(vm.tier() instanceof Jit jit)) {
            vm.host.console().err("[jit] the native tier is off, so nothing is compiled\n");
            return null;
        }
        jit.log = new JitLog(vm, jit, logs, dumps);
        return jit.log;
    }

    static String title(Chunk chunk, int entryPc) {
        String name = chunk.signature.name();
        return entryPc == Graph.FUNCTION_ENTRY
                ? name + " (" + chunk.place(0) + ")"
                : "a loop of " + name + " (" + chunk.place(entryPc) + ")";
    }

    static String fault(Throwable fault) {
        if (fault instanceof Linkage.Refused) {
            return "the system refuses executable memory";
        }
        StackTraceElement[] trace = fault.getStackTrace();
        return Bytes.fromPlatform(
                "the compiler failed, please report it: " + fault + (trace.length == 0 ? "" : " in " + trace[0]));
    }

    /** @param installs whether there is code, and its assumptions still hold */
    synchronized void finished(CompileQueue.Job job, boolean installs) {
        String title = title(job.profile.chunk, job.entryPc);
        Code code = job.code;
        compileNanos += job.nanos;
        if (code == null) {
            say("not compiled: " + title + ": " + job.refusal);
        } else if (!installs) {
            say("dropped " + title + ": what it assumes changed while it was being compiled");
        } else {
            MachineCode machine = Objects.requireNonNull(code.machine);
            say((job.profile.code(job.entryPc) == null ? "compiled " : "recompiled ") + title + ": "
                    + machine.bytes.length + " bytes in " + millis(job.nanos) + inlined(machine));
            if (assembly != null) {
                vm.host.console().errLater(assembly.of(code));
            }
        }
    }

    private static String inlined(MachineCode machine) {
        Set<String> names = new LinkedHashSet<>();
        for (Origin position : Listing.positions(machine)) {
            if (position.caller != null) {
                names.add(position.chunk.signature.name());
            }
        }
        return names.isEmpty() ? "" : ", inlining " + String.join(", ", names);
    }

    /** Only a guard's first failure is told at once. */
    synchronized void guardFailed(Code code, Site site) {
        Count count = count(failures, site, code);
        if (count.times == 1) {
            say("deoptimised " + title(code.profile.chunk, code.entryPc) + " at " + count.text);
        }
    }

    synchronized void exited(VmThread thread, int exit) {
        long top = thread.stack().top;
        if (exit == NativeContext.RETURNED) {
            returns.times++;
        } else if (exit == NativeContext.STOPPED) {
            int number = Memory.getInt(thread.heap().context() + NativeContext.SITE);
            if (number >= 0) {
                count(exits, jit.sites.get(number), jit.sites.codeAt(number));
            }
        } else if (exit == NativeContext.CALLING && !CallFrame.isNative(top)) {
            missed(thread.chunkOf(top), CallFrame.pc(top));
        } else if (exit != NativeContext.MISSED) {
            count(exits, jit.sites.of(top), jit.sites.codeOf(top));
        }
    }

    /** The machine-code interpreter has left an instruction to Java. */
    synchronized void missed(Chunk chunk, int pc) {
        misses.computeIfAbsent(
                        new Sampler.Position(chunk, pc),
                        _ -> new Count(chunk.place(pc) + ": " + Reasons.words(Op.at(chunk.code, pc))
                                + " in the runtime, interpreted | " + chunk.quote(pc)))
                .times++;
    }

    private static Count count(Map<Site, Count> counts, Site site, Code code) {
        Count count = counts.get(site);
        if (count == null) {
            count = new Count(describe(site, code));
            counts.put(site, count);
        }
        count.times++;
        return count;
    }

    private static String describe(Site site, Code code) {
        if (site.frame == null) {
            return title(code.profile.chunk, code.entryPc) + ": " + Reasons.of(site);
        }
        Chunk chunk = site.origin == null ? site.frame.chunk : site.origin.chunk;
        int pc = site.origin == null ? site.frame.pc : site.origin.pc;
        return chunk.place(pc) + ": " + Reasons.of(site) + " | " + chunk.quote(pc);
    }

    void rebound(long cell, List<Code> stale) {
        for (Code code : stale) {
            say("discarded " + title(code.profile.chunk, code.entryPc) + ": " + Strings.text(Cells.name(cell))
                    + " is no longer constant");
        }
    }

    void discardedAll(List<Code> stale) {
        if (!stale.isEmpty()) {
            say("discarded all code: threads have started or ended, or new code can see more of the old");
        }
    }

    /** Prints the totals, and stops reporting. */
    public synchronized void finish() {
        jit.log = null;
        say(jit.compiledFunctions() + " compilations in " + millis(compileNanos));
        summarise("deoptimisations", new ArrayList<>(failures.values()));
        List<Count> all = new ArrayList<>(exits.values());
        all.addAll(misses.values());
        all.add(returns);
        summarise("exits to the runtime", all);
    }

    /** Sites of one line with one reason are one row, though they lie in several compilations. */
    private void summarise(String what, List<Count> counts) {
        Map<String, Long> rows = new HashMap<>();
        long total = 0;
        for (Count count : counts) {
            rows.merge(count.text, count.times, Long::sum);
            total += count.times;
        }
        say(total + " " + what + (total == 0 ? "" : ", most often:"));
        rows.entrySet().stream()
                .filter(row -> row.getValue() > 0)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(SUMMARY_ROWS)
                .forEach(row -> say(String.format(Locale.ROOT, "%10d  %s", row.getValue(), row.getKey())));
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
    }

    private void say(String message) {
        if (logs) {
            // The world may be stopped, or a frame half made.
            vm.host.console().errLater("[jit] " + message + "\n");
        }
    }
}
