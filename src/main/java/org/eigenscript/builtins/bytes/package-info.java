/** The builtins on buffers and bytes: samples, hashes and compression. */
@NullMarked
package org.eigenscript.builtins.bytes;

import org.jspecify.annotations.NullMarked;
