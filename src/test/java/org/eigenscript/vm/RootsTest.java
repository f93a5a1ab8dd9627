package org.eigenscript.vm;

import org.eigenscript.heap.Census;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.eigenscript.builtins.BuiltinTable;
import org.eigenscript.heap.Buffers;
import org.eigenscript.heap.Header;
import org.eigenscript.heap.Heap;
import org.eigenscript.heap.Kind;
import org.eigenscript.heap.Lists;
import org.eigenscript.platform.Host;
import org.eigenscript.platform.SystemHost;
import org.eigenscript.testing.Scripts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Shows that a row of the root table is all that a value needs in order to be listed, shared and released. */
class RootsTest {
    private static Vm newVm() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        Host host = new SystemHost(Scripts.INTERPRETED, Path.of("."), InputStream.nullInputStream(), nowhere, nowhere);
        return VmFactory.create(host, Options.of(host), new BuiltinTable(), List.of(), null);
    }

    /** Returns the item of a new list that only a root holds. */
    private static long plant(Vm vm, Root row, String key) {
        Heap heap = vm.mainThread().heap();
        long item = Buffers.create(heap, 1);
        long list = Lists.create(heap, 1);
        Lists.addToFresh(heap, list, item);
        (row.life == Root.Life.THREAD ? vm.mainThread().roots : vm.roots).put(heap, row, key, list);
        return item;
    }

    @ParameterizedTest
    @EnumSource
    void aRootStartsThePathToWhatItHolds(Root row) {
        try (Vm vm = newVm()) {
            assertEquals(row.describe("key") + "[0]", HeapPaths.of(vm.mainThread(), plant(vm, row, "folder/key")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRootThatOutlivesItsThreadIsSharedWhetherItComesBeforeTheThreadsOrAfter(Root row) {
        try (Vm vm = newVm()) {
            long before = plant(vm, row, "before");
            assertFalse(Header.isShared(before));
            vm.startThreads(vm.mainThread());
            assertEquals(row.life != Root.Life.THREAD, Header.isShared(before));
            assertEquals(row.life != Root.Life.THREAD, Header.isShared(plant(vm, row, "after")));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRootIsReleasedWhenItsLifeEndsAndNoSooner(Root row) {
        try (Vm vm = newVm()) {
            Heap heap = vm.mainThread().heap();
            plant(vm, row, "key");
            assertEquals(1, Census.of(heap).blocks(Kind.BUFFER));
            vm.mainThread().tearDown();
            assertEquals(row.life == Root.Life.THREAD ? 0 : 1, Census.of(heap).blocks(Kind.BUFFER));
            vm.forgetRun();
            assertEquals(row.life == Root.Life.VM ? 1 : 0, Census.of(heap).blocks(Kind.BUFFER));
            assertTrue(vm.tearDown().totalBytes() == 0);
        }
    }
}
