/** The inner loops of reading and writing text: decimal numbers, and bytes by the word. */
@NullMarked
package org.eigenscript.platform.text;

import org.jspecify.annotations.NullMarked;
