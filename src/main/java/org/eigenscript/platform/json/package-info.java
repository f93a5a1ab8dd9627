/** The syntax of JSON, on byte strings and without a heap: the one place that reads it and the one that quotes it. */
@NullMarked
package org.eigenscript.platform.json;

import org.jspecify.annotations.NullMarked;
