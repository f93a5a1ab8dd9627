/** The HTTP server, the HTTP client and TCP sockets, on Netty. Nothing here is loaded until a script asks for it. */
@NullMarked
package org.eigenscript.net;

import org.jspecify.annotations.NullMarked;
