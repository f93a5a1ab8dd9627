package org.eigenscript.gfx;

import java.awt.AWTError;
import java.awt.AWTEvent;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.GraphicsEnvironment;
import java.awt.Toolkit;
import java.awt.event.ComponentEvent;
import java.awt.event.MouseEvent;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.desktop.Desktop;
import org.jspecify.annotations.Nullable;

/** A window on the display. It keeps the last picture that it was given, to show again when it is uncovered. */
final class DisplayWindow implements AutoCloseable {
    final Events events = new Events();

    private final Frame frame;
    private final View view;

    /** Null if there is no display. */
    static @Nullable DisplayWindow open(int width, int height, String title) {
        Desktop.prepare();
        try {
            return GraphicsEnvironment.isHeadless() ? null : new DisplayWindow(width, height, title);
        } catch (AWTError unreachable) {
            return null;
        }
    }

    private DisplayWindow(int width, int height, String title) {
        KeyRouter.install();
        view = new View(width, height);
        frame = new Border();
        frame.setTitle(Bytes.toPlatform(title));

        frame.add(view);
        frame.pack();
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
    }

    void setTitle(String title) {
        frame.setTitle(Bytes.toPlatform(title));
    }

    void resize(int width, int height) {
        view.setPreferredSize(new Dimension(width, height));
        view.invalidate();
        frame.pack();
    }

    void show(Canvas canvas) {
        view.take(canvas);
        Graphics graphics = view.getGraphics();
        if (graphics != null) {
            view.paint(graphics);
            graphics.dispose();
            Toolkit.getDefaultToolkit().sync();
        }
    }

    @Override
    public void close() {
        frame.dispose();
    }

    @SuppressWarnings("serial")
    private final class Border extends Frame implements KeyRouter.Target {
        Border() {
            enableEvents(AWTEvent.WINDOW_EVENT_MASK | AWTEvent.WINDOW_FOCUS_EVENT_MASK);
        }

        @Override
        public Events events() {
            return events;
        }

        @Override
        protected void processEvent(AWTEvent event) {
            if (event.getID() == WindowEvent.WINDOW_CLOSING) {
                events.quit();
            } else if (event.getID() == WindowEvent.WINDOW_LOST_FOCUS) {
                events.releaseKeys();
            }
        }
    }

    @SuppressWarnings("serial")
    private final class View extends java.awt.Canvas implements KeyRouter.Target {
        private final Object pictureLock = new Object();
        private Canvas picture;
        private BufferedImage image;
        private Dimension reported;

        View(int width, int height) {
            picture = new Canvas(width, height);
            image = Images.of(picture);
            reported = new Dimension(width, height);
            setPreferredSize(reported);
            setBackground(Color.BLACK);

            enableInputMethods(false);
            enableEvents(AWTEvent.MOUSE_EVENT_MASK
                    | AWTEvent.MOUSE_MOTION_EVENT_MASK
                    | AWTEvent.MOUSE_WHEEL_EVENT_MASK
                    | AWTEvent.COMPONENT_EVENT_MASK);
        }

        @Override
        public Events events() {
            return events;
        }

        void take(Canvas canvas) {
            synchronized (pictureLock) {
                if (picture.width != canvas.width || picture.height != canvas.height) {
                    picture = new Canvas(canvas.width, canvas.height);
                    image = Images.of(picture);
                }
                picture.copy(canvas);
            }
        }

        @Override
        public void paint(Graphics graphics) {
            synchronized (pictureLock) {
                graphics.drawImage(image, 0, 0, null);
            }
        }

        @Override
        protected void processEvent(AWTEvent event) {
            if (event instanceof MouseEvent mouse) {
                events.mouse(mouse);
            } else if (event.getID() == ComponentEvent.COMPONENT_RESIZED
                    && !getSize().equals(reported)) {
                reported = getSize();
                events.resize(Canvas.side(reported.width), Canvas.side(reported.height));
            }
        }
    }
}
