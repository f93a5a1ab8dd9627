/**
 * Charts, as text for a terminal, as SVG and as PNG. Nothing here knows of script values.
 *
 * <p>A {@link org.eigenscript.plot.Chart} says what to show. {@code ChartLayout} places its parts, once for every output, by the
 * measures that a {@link org.eigenscript.plot.Surface} gives. The chart's {@link org.eigenscript.plot.Content} then reduces its data
 * to what the surface can resolve, so the work of drawing and the size of a file depend on the picture and not on the data.
 *
 * <p>Text is ordinary Java text, not byte strings. A NaN is a missing value.
 */
@NullMarked
package org.eigenscript.plot;

import org.jspecify.annotations.NullMarked;
