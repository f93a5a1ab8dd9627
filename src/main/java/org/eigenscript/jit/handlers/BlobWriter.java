package org.eigenscript.jit.handlers;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eigenscript.jit.backend.Backend;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lower.HandlerCode;

/** Collects one back end's handlers, and lays out the table that {@link Handlers} reads. */
final class BlobWriter {
    private static final int ALIGNMENT = 16;

    private final Backend backend;
    private final ByteArrayOutputStream code = new ByteArrayOutputStream();

    /** Two for each handler, and two for each service. */
    private final List<Integer> entries = new ArrayList<>();

    private final List<Integer> services = new ArrayList<>();

    /** The rows of each opcode's variants. */
    private final Map<Integer, List<Integer>> rows = new TreeMap<>();

    BlobWriter(Backend backend) {
        this.backend = backend;
    }

    /** Returns its number. */
    int addHandler(Graph graph) {
        HandlerCode handler = new HandlerCode(graph, backend, services.size() / 2);
        code.writeBytes(new byte[-code.size() & (ALIGNMENT - 1)]);
        int start = code.size();
        code.writeBytes(handler.bytes);
        for (HandlerCode.Service service : handler.services) {
            services.addAll(List.of(service.change(), start + service.resumeOffset()));
        }
        entries.addAll(List.of(start + handler.plainEntry, start));
        return entries.size() / 2 - 1;
    }

    void addCase(Case supposed, int[] handlers) {
        if (supposed.variant() == Variants.NONE) {
            throw new IllegalStateException("a case of " + supposed.op + " has no variant");
        }
        List<Integer> row = rows.computeIfAbsent(Handlers.key(supposed.op, supposed.variant()), _ -> new ArrayList<>());
        int[] types = Specimen.types(supposed);
        row.add(1 + types.length + handlers.length);
        types[0] = ~supposed.refused;
        Arrays.stream(types).forEach(row::add);
        Arrays.stream(handlers).forEach(row::add);
    }

    Blob finish() {
        List<Integer> table = new ArrayList<>(Collections.nCopies(Handlers.HEADER, 0));
        table.set(Handlers.ENTRIES, table.size());
        table.addAll(entries);
        table.set(Handlers.SERVICES, table.size());
        table.addAll(services);
        rows.forEach((key, cases) -> {
            table.set(key, table.size());
            table.addAll(cases);
            table.add(0);
        });
        return new Blob(table.stream().mapToInt(Integer::intValue).toArray(), code.toByteArray());
    }
}
