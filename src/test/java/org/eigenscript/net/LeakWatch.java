package org.eigenscript.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.netty.buffer.ByteBufAllocator;
import io.netty.util.ResourceLeakDetector;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Has Netty track every buffer, and fails a test class that leaks one or makes Netty warn of anything else. */
final class LeakWatch extends Handler implements BeforeAllCallback, AfterAllCallback {
    private final Logger netty = Logger.getLogger("io.netty");
    private final List<String> warnings = new CopyOnWriteArrayList<>();

    @Override
    public void beforeAll(ExtensionContext context) {
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
        netty.setUseParentHandlers(false);
        netty.addHandler(this);
    }

    @Override
    public void afterAll(ExtensionContext context) throws InterruptedException {
        // One buffer is leaked on purpose. Its report shows that the detector works, and has caught up.
        String decoy = UUID.randomUUID().toString();
        ByteBufAllocator.DEFAULT.buffer().touch(decoy);
        Served.eventually(() -> {
            System.gc();
            ByteBufAllocator.DEFAULT.buffer().release();
            return warnings.removeIf(text -> text.contains(decoy));
        });
        Thread.sleep(50);
        ByteBufAllocator.DEFAULT.buffer().release();
        netty.removeHandler(this);
        assertEquals(List.of(), warnings);
    }

    @Override
    public void publish(LogRecord entry) {
        if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
            warnings.add(entry.getMessage() + " " + entry.getThrown());
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
