/**
 * Runs EigenScript inside a Java application; start from {@link org.eigenscript.api.EigenScript}. This is the only
 * public package. Every other one may change in any release, and misusing it can crash the JVM.
 */
@NullMarked
package org.eigenscript.api;

import org.jspecify.annotations.NullMarked;
