/**
 * SQL databases, on JDBC. It touches no script value, and its strings are byte strings. Only {@code PostgresSession} and
 * {@code SqliteSession} name a driver's classes, so a driver loads when its first database is opened.
 */
@NullMarked
package org.eigenscript.sql;

import org.jspecify.annotations.NullMarked;
