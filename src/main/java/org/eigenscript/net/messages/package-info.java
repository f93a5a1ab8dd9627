/** Requests, responses and their parts. Nothing here touches a socket or a script's heap. */
@NullMarked
package org.eigenscript.net.messages;

import org.jspecify.annotations.NullMarked;
