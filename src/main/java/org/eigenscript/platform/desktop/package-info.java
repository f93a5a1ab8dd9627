/** What all drawing with Java2D shares. A script that draws nothing loads none of it. */
@NullMarked
package org.eigenscript.platform.desktop;

import org.jspecify.annotations.NullMarked;
