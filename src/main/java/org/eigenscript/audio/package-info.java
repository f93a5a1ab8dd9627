/** Sound on {@code javax.sound}: devices, the mixer and WAV files. Nothing here touches a script value. */
@NullMarked
package org.eigenscript.audio;

import org.jspecify.annotations.NullMarked;
