/** What lies outside the language: files, clock, standard streams, C's maths and number text. */
@NullMarked
package org.eigenscript.platform;

import org.jspecify.annotations.NullMarked;
