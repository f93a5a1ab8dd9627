package org.eigenscript.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** It only parses, and connects to nothing. */
class PostgresAddressTest {
    private static final Map<String, String> ENVIRONMENT = Map.of("PGUSER", "me", "PGPASSWORD", "kept");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            postgres://u:p@h:1/d?sslmode=require      | h:1/d                | u  | p
            postgresql://                             | localhost:5432/me    | me | kept
            postgres://u:a@b:c?d@h/d                  | h:5432/d             | u  | a@b:c?d
            postgres://[::1]:2,h/d%3Fa=b&c?port=3     | [::1]:2,h:3/d%3Fa%3Db%26c | me | kept
            postgres:///d?host=h&user=u&password=a%2B | h:5432/d             | u  | a+
            postgres://h:/d                           | h:5432/d             | me | kept
            host=::1 password='a\\' b' dbname=d\\ e   | [::1]:5432/d+e       | me | a' b
            """)
    void bothFormsAreRead(String url, String target, String user, String password) throws SqlFailure {
        PostgresAddress address = PostgresAddress.parse(url, ENVIRONMENT::get);
        assertEquals("jdbc:postgresql://" + target, address.jdbcUrl());
        assertEquals(user, address.properties().getProperty("user"));
        assertEquals(password, address.properties().getProperty("password"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            mysql://u:secret@h/d                        | must be sqlite:PATH
            jdbc:postgresql://h/d?password=secret       | must be sqlite:PATH
            host=h password='secret                     | must be sqlite:PATH
            postgres://u:secret%zz@h/d                  | stray '%'
            postgres://u:secret/x@h/d                   | malformed
            postgres://u:secret@h:65536/d               | malformed
            postgres://u:secret@h/d?socketFactory=x     | unknown setting 'socketFactory'
            postgres://u:secret@h/d?connect_timeout=x   | whole number
            postgres://u:secret@/d?host=/run/postgresql | socket
            """)
    void aMistakeIsNamedWithoutThePassword(String url, String cause) {
        String message = assertThrows(SqlFailure.class, () -> PostgresAddress.parse(url, ENVIRONMENT::get))
                .getMessage();
        assertTrue(message.contains(cause), message);
        assertFalse(message.contains("secret"), message);
    }
}
