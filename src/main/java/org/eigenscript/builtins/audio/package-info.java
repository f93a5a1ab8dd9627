/** The builtins that make, play, record and store sound. */
@NullMarked
package org.eigenscript.builtins.audio;

import org.jspecify.annotations.NullMarked;
