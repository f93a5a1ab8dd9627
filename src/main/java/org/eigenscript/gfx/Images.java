package org.eigenscript.gfx;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.awt.image.DirectColorModel;
import java.awt.image.Raster;
import org.eigenscript.platform.desktop.Desktop;

/** Hands a canvas to Java2D, which a script that only draws shapes off screen never loads. */
public final class Images {
    private Images() {}

    /** It shares the canvas's pixels. The first call may wait for the display. */
    public static BufferedImage of(Canvas canvas) {
        Desktop.prepare();
        DirectColorModel model = new DirectColorModel(24, 0xFF0000, 0xFF00, 0xFF);
        return new BufferedImage(
                model,
                Raster.createWritableRaster(
                        model.createCompatibleSampleModel(canvas.width, canvas.height),
                        new DataBufferInt(canvas.pixels, canvas.pixels.length),
                        null),
                false,
                null);
    }
}
