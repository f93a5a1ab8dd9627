/** The world outside a VM: files, streams, processes and clocks, and text as bytes. */
@NullMarked
package org.eigenscript.platform;

import org.jspecify.annotations.NullMarked;
