package org.eigenscript.builtins;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.eigenscript.platform.Inlet;
import org.eigenscript.platform.Outlet;
import org.eigenscript.platform.Pauses;
import org.jspecify.annotations.Nullable;

/**
 * The programs that a script has started and the ends of their pipes, under the numbers that the script knows them by.
 * The numbers of pipes are this table's own, so a script cannot reach a file that the JVM has open.
 */
final class Children implements AutoCloseable {
    /** The status of a program that could not be run, as in a shell. */
    static final int NOT_RUN = 127;

    /** The numbers below it stand for the standard streams. */
    private static final int FIRST_PIPE = 3;

    /** Above any id that a system gives to a process. */
    private static final long FIRST_UNSTARTED_ID = 1L << 30;

    private final Map<Long, Process> running = new HashMap<>();
    private final Set<Long> unstarted = new HashSet<>();
    private final Map<Integer, OutputStream> writeEnds = new HashMap<>();
    private final Map<Integer, Inlet> readEnds = new HashMap<>();
    private long nextUnstartedId = FIRST_UNSTARTED_ID;

    /** The id of the process, then the numbers of its input and its output. */
    synchronized double[] add(Process process, Pauses pauses) {
        running.put(process.pid(), process);
        return addPipes(process.pid(), new Outlet(process.getOutputStream(), pauses), process.getInputStream());
    }

    /** As {@link #add}, for a program that could not be run: it acts like one that ended at once. */
    synchronized double[] addUnstarted() {
        long id = nextUnstartedId++;
        unstarted.add(id);
        OutputStream refusing = OutputStream.nullOutputStream();
        closeQuietly(refusing);
        return addPipes(id, refusing, InputStream.nullInputStream());
    }

    private double[] addPipes(long id, OutputStream input, InputStream output) {
        int writeEnd = freeNumber();
        writeEnds.put(writeEnd, input);
        int readEnd = freeNumber();
        readEnds.put(readEnd, new Inlet(output));
        return new double[] {(double) id, writeEnd, readEnd};
    }

    private int freeNumber() {
        int number = FIRST_PIPE;
        while (writeEnds.containsKey(number) || readEnds.containsKey(number)) {
            number++;
        }
        return number;
    }

    synchronized @Nullable OutputStream writeEnd(int number) {
        return writeEnds.get(number);
    }

    synchronized @Nullable Inlet readEnd(int number) {
        return readEnds.get(number);
    }

    /** Takes a pipe's end out of the table, for the caller to close. */
    synchronized @Nullable AutoCloseable removeEnd(int number) {
        return writeEnds.containsKey(number) ? writeEnds.remove(number) : readEnds.remove(number);
    }

    /** Waits for a program and forgets it; -1 when there is none with this id. */
    int await(long id) {
        Process process;
        synchronized (this) {
            if (unstarted.remove(id)) {
                return NOT_RUN;
            }
            process = running.remove(id);
        }
        try {
            return process == null ? -1 : process.waitFor();
        } catch (InterruptedException interrupted) {
            synchronized (this) {
                running.put(id, process);
            }
            Thread.currentThread().interrupt();
            return -1;
        }
    }

    /** The programs run on, and see their pipes close. */
    @Override
    public synchronized void close() {
        for (Inlet end : readEnds.values()) {
            closeQuietly(end);
        }
        for (OutputStream end : writeEnds.values()) {
            closeQuietly(end);
        }
    }

    static void closeQuietly(AutoCloseable end) {
        try {
            end.close();
        } catch (Exception ignored) {
            // The other end has gone, which is all that closing is for.
        }
    }
}
