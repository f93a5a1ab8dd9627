package org.eigenscript.heap;

/** One thread's pages, and the slow half of allocating from them. */
public final class Allocator {
    /** Empty pages are looked for each time the heap has taken this many fresh ones, or an eighth of its size. */
    private static final int MIN_PAGES_BETWEEN_TRIMS = 8;

    /** They are also looked for when this many pages, or half of all, have had blocks freed: something large may have died. */
    private static final int MIN_REUSED_BETWEEN_TRIMS = 1024;

    final LongList pages = new LongList();

    private final PagePool pool;
    private final long context;
    private final int index;

    /** Blocks of these pages that other threads have freed. */
    private final LongList returned = new LongList();

    private final LongList[] reusable = new LongList[SizeClasses.COUNT];
    private int pagesSinceTrim;
    private int reusedSinceTrim;

    /** Bytes handed to the free lists so far. */
    long allocatedBytes;

    /** Blocks handed to the free lists so far, and large ones. */
    long handedBlocks;

    /** Allocators of one pool must be made one at a time. */
    Allocator(PagePool pool, long context) {
        this.pool = pool;
        index = pool.allocators.size();
        this.context = context;
        for (int sizeClass = 0; sizeClass < reusable.length; sizeClass++) {
            reusable[sizeClass] = new LongList();
 }
 pool.allocators.add(this);
    }

    /** Gives an empty free list some blocks, and returns the first. */
    long refill(int sizeClass) {
        takeReturnedBlocks();
        sortReusable();
        if (reusedSinceTrim > Math.max(MIN_REUSED_BETWEEN_TRIMS, pages.size() / 2)) {
            trim();
        }
        long page = reusable[sizeClass].isEmpty() ? freshPage(sizeClass) : reusable[sizeClass].pop();
        long first = Memory.getLong(page + Page.FREE);
        allocatedBytes += (long) Page.freeBlocks(page) * SizeClasses.bytes(sizeClass);
        handedBlocks += Page.freeBlocks(page);
        Memory.putLong(page + Page.FREE, 0);
        Memory.putInt(page + Page.COUNTDOWN, Page.reuseThreshold(page));
        Memory.putLong(context + Context.freeList(sizeClass), first);
        return first;
    }

    /** How many blocks have been allocated. Neither tier counts as it allocates, so this takes away those still waiting. */
    long allocations() {
        long count = handedBlocks;
        for (int sizeClass = 0; sizeClass < SizeClasses.COUNT; sizeClass++) {
            for (long block = Memory.getLong(context + Context.freeList(sizeClass));
                    block != 0;
                    block = Memory.getLong(block + Header.NEXT_FREE)) {
                count--;
            }
        }
        return count;
    }

    /** Frees a small block of any thread's. */
    void free(long block) {
        long page = block & Page.MASK;
        Memory.putLong(block, 0);
        if (Memory.getLong(page + Page.OWNER) == context) {
            freeOwn(block);
            return;
        }
        Allocator owner = pool.allocators.get(Memory.getInt(page + Page.OWNER_INDEX));
        synchronized (owner.returned) {
            owner.returned.add(block);
        }
    }

    void takeReturnedBlocks() {
        synchronized (returned) {
            while (!returned.isEmpty()) {
                freeOwn(returned.pop());
            }
            returned.clear();
        }
    }

    private void freeOwn(long block) {
        long page = block & Page.MASK;
        Memory.putLong(block + Header.NEXT_FREE, Memory.getLong(page + Page.FREE));
        Memory.putLong(page + Page.FREE, block);
        int countdown = Memory.getInt(page + Page.COUNTDOWN) - 1;
        Memory.putInt(page + Page.COUNTDOWN, countdown);
        if (countdown == 0) {
            Memory.putLong(page + Page.NEXT_REUSABLE, Memory.getLong(context + Context.REUSABLE_PAGES));
            Memory.putLong(context + Context.REUSABLE_PAGES, page);
        }
    }

    private void sortReusable() {
        for (long page = Memory.getLong(context + Context.REUSABLE_PAGES);
                page != 0;
                page = Memory.getLong(page + Page.NEXT_REUSABLE)) {
            reusable[Page.sizeClass(page)].add(page);
            reusedSinceTrim++;
        }
        Memory.putLong(context + Context.REUSABLE_PAGES, 0);
    }

    private long freshPage(int sizeClass) {
        if (++pagesSinceTrim > Math.max(MIN_PAGES_BETWEEN_TRIMS, pages.size() / 8)) {
            trim();
        }
        long page = pool.takePage();
        Memory.putInt(page + Page.SIZE_CLASS, sizeClass);
        Memory.putInt(page + Page.DIRTY, 0);
        Memory.putInt(page + Page.INDEX, pages.size());
        pages.add(page);
        int bytes = SizeClasses.bytes(sizeClass);
        Memory.putInt(page + Page.BLOCK_BYTES, bytes);
        Memory.putLong(page + Page.OWNER, context);
        Memory.putInt(page + Page.OWNER_INDEX, index);
        long next = 0;
        for (long block = Page.end(page) - bytes; block >= page + Page.FIRST_BLOCK; block -= bytes) {
            Memory.putLong(block, 0);
            Memory.putLong(block + Header.NEXT_FREE, next);
            next = block;
        }
        Memory.putLong(page + Page.FREE, next);
        Memory.putInt(page + Page.COUNTDOWN, Page.reuseThreshold(page) - Page.capacity(page));
        return page;
    }

    /** Gives empty pages back, for any size class or thread to use. A dirty page waits for the next collection. */
    void trim() {
        pagesSinceTrim = 0;
        takeReturnedBlocks();
        sortReusable();
        reusedSinceTrim = 0;
        for (LongList candidates : reusable) {
            int kept = 0;
            for (int i = 0; i < candidates.size(); i++) {
                long page = candidates.get(i);
                if (Page.freeBlocks(page) == Page.capacity(page) && Memory.getInt(page + Page.DIRTY) == 0) {
                    retire(page);
                } else {
                    candidates.set(kept++, page);
                }
            }
            candidates.truncate(kept);
        }
    }

    private void retire(long page) {
        long last = pages.pop();
        if (last != page) {
            int place = Memory.getInt(page + Page.INDEX);
            pages.set(place, last);
            Memory.putInt(last + Page.INDEX, place);
        }
        pool.returnPage(page);
    }
}
