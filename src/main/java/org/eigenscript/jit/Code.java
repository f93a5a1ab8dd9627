package org.eigenscript.jit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eigenscript.jit.ir.Graph;
import org.eigenscript.jit.lir.Site;
import org.eigenscript.jit.lower.MachineCode;
import org.jspecify.annotations.Nullable;

/** One compilation, in pages of its own that are never written again. */
final class Code {
    final Profile profile;
    final int entryPc;
    final Linkage linkage;
    final Map<Long, Long> constantCells;
    final List<Site> sites;
    final long address;
    final long javaEntry;
    final int extent;
    final int inlinedFrames;
    int failures;

    /** Kept until the code is installed, for a listing. */
    @Nullable
    MachineCode machine;

    final int bytes;
    private final List<Integer> siteNumbers = new ArrayList<>();

    Code(Profile profile, Graph graph, Linkage linkage, SiteTable table) {
        this.profile = profile;
        this.linkage = linkage;
        entryPc = graph.entryPc;
        constantCells = graph.constantCells;
        MachineCode machine = new MachineCode(graph, linkage.backend, site -> {
            siteNumbers.add(table.add(site, this));
            return siteNumbers.getLast();
        });
        this.machine = machine;
        sites = machine.sites;
        extent = machine.extent;
        inlinedFrames = machine.inlinedFrames;
        bytes = machine.bytes.length;
        address = linkage.seal(machine.bytes);
        javaEntry = address + machine.javaEntry;
        for (Site site : sites) {
            site.resumeAddress = address + site.resumeOffset();
        }
    }

    /**
     * Blames the guards that have had their share of the failures. The share is relative, so that some guard is blamed
     * however many take turns to fail. One failure may be chance.
     */
    void blameFailingGuards() {
        int failing = 0;
        long total = 0;
        for (Site site : sites) {
            failing += site.failures > 0 ? 1 : 0;
            total += site.failures;
        }
        for (Site site : sites) {
            if (site.origin != null && site.failures >= 2 && site.failures * 2L * failing >= total) {
                site.origin.blame(site.blame);
            }
        }
    }

    void free(SiteTable table) {
        for (int number : siteNumbers) {
            table.remove(number);
        }
        linkage.free(address, bytes);
    }
}
