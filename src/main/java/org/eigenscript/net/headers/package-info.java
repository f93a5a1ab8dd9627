/** What keeps the text of a script safe in an HTTP header. */
@NullMarked
package org.eigenscript.net.headers;

import org.jspecify.annotations.NullMarked;
