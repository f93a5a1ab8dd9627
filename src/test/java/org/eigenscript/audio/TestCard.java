package org.eigenscript.audio;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.Line;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.Mixer.Info;
import javax.sound.sampled.spi.MixerProvider;

/** A sound card that {@code javax.sound} finds while it is open. It keeps what it plays, and records what it is given. */
final class TestCard implements AutoCloseable {
    private static final Map<Info, TestCard> PLUGGED_IN = new ConcurrentHashMap<>();

    /** Named in META-INF/services. */
    public static final class Provider extends MixerProvider {
        @Override
        public Info[] getMixerInfo() {
            return PLUGGED_IN.keySet().toArray(Info[]::new);
        }

        @Override
        public javax.sound.sampled.Mixer getMixer(Info info) {
            TestCard card = info == null ? null : PLUGGED_IN.get(info);
            if (card == null) {
                throw new IllegalArgumentException("not a test card");
            }
            return proxy(javax.sound.sampled.Mixer.class, (_, method, arguments) -> switch (method.getName()) {
                case "isLineSupported" -> true;
                case "getMixerInfo" -> info;
                case "getLine" -> proxy(((Line.Info) arguments[0]).getLineClass(), card.new TestLine());
                default -> throw new UnsupportedOperationException(method.getName());
            });
        }
    }

    enum Health {
        SOUND,
        /** Another program has it. */
        BUSY,
        /** A read or a write ends only when the line is closed. */
        STUCK,
        /** A read or a write moves nothing. */
        UNPLUGGED
    }

    /** As on real hardware, what is still in the buffer when the line closes is never heard. */
    final class TestLine implements InvocationHandler {
        final CountDownLatch closed = new CountDownLatch(1);
        final CountDownLatch used = new CountDownLatch(1);
        volatile AudioFormat format;
        volatile Thread pump;
        private final List<Integer> written = new ArrayList<>();
        private volatile int bufferBytes;
        private volatile boolean isStarted;

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Exception {
            switch (method.getName()) {
                case "open" -> {
                    if (health == Health.BUSY) {
                        throw new LineUnavailableException();
                    }
                    format = (AudioFormat) arguments[0];
                    bufferBytes = (Integer) arguments[1];
                    lines.add(this);
                }
                case "start" -> isStarted = true;
                case "close" -> closed.countDown();
                case "getBufferSize" -> {
                    return bufferBytes;
                }
                case "write", "read" -> {
                    pump = Thread.currentThread();
                    used.countDown();
                    if (health == Health.STUCK) {
                        closed.await();
                    }
                    ByteBuffer bytes = ByteBuffer.wrap(
                                    (byte[]) arguments[0], (Integer) arguments[1], (Integer) arguments[2])
                            .order(format.isBigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
                    if (isStarted && health == Health.SOUND && closed.getCount() > 0) {
                        move(bytes, method.getName().equals("write"));
                    }
                    return bytes.position() - (Integer) arguments[1];
                }
                default -> throw new UnsupportedOperationException(method.getName());
            }
            return null;
        }

        private synchronized void move(ByteBuffer bytes, boolean isWrite) {
            while (bytes.hasRemaining() && (isWrite || !microphone.isEmpty())) {
                if (isWrite) {
                    written.add((int) bytes.getShort());
                } else {
                    bytes.putShort(microphone.remove());
                }
            }
        }

        /** From the first sound to the last. */
        synchronized List<Integer> heard() {
            int start = 0;
            int end = Math.max(0, written.size() - bufferBytes / Short.BYTES);
            while (start < end && written.get(start) == 0) {
                start++;
            }
            while (start < end && written.get(end - 1) == 0) {
                end--;
            }
            return List.copyOf(written.subList(start, end));
        }

        boolean hasEnded() {
            return closed.getCount() == 0 && (pump == null || !pump.isAlive());
        }
    }

    final String name = "test card " + UUID.randomUUID();

    /** In the order of their opening. */
    final List<TestLine> lines = new CopyOnWriteArrayList<>();

    /** Filled before a run. */
    final Deque<Short> microphone = new ArrayDeque<>();

    volatile Health health = Health.SOUND;
    private final Info info = new Info(name, "", "", "") {};

    TestCard() {
        PLUGGED_IN.put(info, this);
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(TestCard.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** Some variables, and the one that chooses this card. */
    Map<String, String> chosenIn(Map<String, String> env) {
        Map<String, String> wider = new HashMap<>(env);
        wider.put("EIGS_AUDIO_DEVICE", name);
        return wider;
    }

    @Override
    public void close() {
        PLUGGED_IN.remove(info);
    }
}
