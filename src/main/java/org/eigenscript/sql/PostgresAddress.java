package org.eigenscript.sql;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eigenscript.platform.Bytes;
import org.jspecify.annotations.Nullable;

/** A PostgreSQL server, from either of the forms that its own tools take. No message here repeats a value, which may be secret. */
record PostgresAddress(String jdbcUrl, Properties properties) {
    private static final Pattern URL = Pattern.compile("(?s)postgres(?:ql)?://"
            + "(?:(?<user>[^:/]*)(?::(?<password>[^/]*))?@)?(?<host>[^/?]*)(?:/(?<dbname>[^?]*))?(?:\\?(?<query>.*))?");
    private static final Pattern SETTING =
            Pattern.compile("(?s)\\G\\s*([a-z_]+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|((?:[^\\s'\\\\]|\\\\.)*+))\\s*");
    private static final Pattern HOST = Pattern.compile("([\\w.-]*|\\[[\\w:.%]+])(?::(\\d+)?)?");
    private static final int LAST_PORT = 65_535;
    private static final String CONNECT_SECONDS = "10";

    /** The settings that the driver takes as they are, with its names for them. */
    private static final Map<String, String> PROPERTIES = Map.of(
            "user", "user",
            "password", "password",
            "sslmode", "sslmode",
            "sslrootcert", "sslrootcert",
            "sslcert", "sslcert",
            "sslkey", "sslkey",
            "channel_binding", "channelBinding",
            "application_name", "ApplicationName",
            "connect_timeout", "loginTimeout",
            "options", "options");

    private static final Map<String, String> VARIABLES = Map.of(
            "host", "PGHOST",
            "port", "PGPORT",
            "dbname", "PGDATABASE",
            "user", "PGUSER",
            "password", "PGPASSWORD",
            "sslmode", "PGSSLMODE",
            "sslrootcert", "PGSSLROOTCERT");

    /** @param environment gives null for a variable that is not set */
    static PostgresAddress parse(String address, UnaryOperator<@Nullable String> environment) throws SqlFailure {
        Map<String, String> settings = new HashMap<>();
        VARIABLES.forEach((name, variable) -> {
            String value = environment.apply(variable);
            set(settings, name, value == null ? null : Bytes.toPlatform(value));
        });
        String text = Bytes.toPlatform(address);
        Matcher url = URL.matcher(text);
        if (url.matches()) {
            readUrl(url, settings);
        } else {
            readSettings(text, settings);
        }
        String servers = servers(
                Objects.requireNonNullElse(settings.remove("host"), ""),
                Objects.requireNonNullElse(settings.remove("port"), "5432"));
        settings.putIfAbsent("user", System.getProperty("user.name"));
        settings.putIfAbsent("connect_timeout", CONNECT_SECONDS);
        if (!settings.getOrDefault("connect_timeout", "").matches("\\d{1,6}")) {
            throw SqlFailure.value("the URL's connect_timeout must be a whole number of seconds");
        }
        String database = Objects.requireNonNullElse(settings.remove("dbname"), settings.get("user"));
        Properties properties = new Properties();
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            String property = PROPERTIES.get(setting.getKey());
            if (property == null) {
                throw SqlFailure.value("the URL has an unknown setting '" + Bytes.fromPlatform(setting.getKey()) + "'");
            }
            properties.setProperty(property, setting.getValue());
        }
        return new PostgresAddress(
                "jdbc:postgresql://" + servers + "/" + URLEncoder.encode(database, StandardCharsets.UTF_8), properties);
    }

    private static void set(Map<String, String> settings, String name, @Nullable String value) {
        if (value != null && !value.isEmpty()) {
            settings.put(name, value);
        }
    }

    private static void readUrl(Matcher url, Map<String, String> settings) throws SqlFailure {
        for (String part : new String[] {"user", "password", "host", "dbname"}) {
            set(settings, part, decode(url.group(part)));
        }
        String query = url.group("query");
        for (String setting : query == null ? new String[0] : query.split("&", -1)) {
            String[] parts = setting.split("=", 2);
            if (parts.length == 2) {
                set(settings, decode(parts[0]), decode(parts[1]));
            } else if (!setting.isEmpty()) {
                throw SqlFailure.value("the URL has a setting without '='");
            }
        }
    }

    private static String decode(@Nullable String part) throws SqlFailure {
        try {
            return part == null ? "" : URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException e) {
            throw SqlFailure.value("the URL has a stray '%'; write that as %25");
        }
    }

    private static void readSettings(String text, Map<String, String> settings) throws SqlFailure {
        int end = -1;
        for (Matcher setting = SETTING.matcher(text); setting.find(); end = setting.end()) {
            String value = Objects.requireNonNullElse(setting.group(2), setting.group(3));
            set(settings, setting.group(1), value.replaceAll("(?s)\\\\(.)", "$1"));
        }
        if (end != text.length()) {
            throw SqlFailure.value("the URL must be sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/DATABASE");
        }
    }

    private static String servers(String hosts, String defaultPort) throws SqlFailure {
        StringJoiner servers = new StringJoiner(",");
        for (String host : hosts.split(",", -1)) {
            if (host.startsWith("/")) {
                throw SqlFailure.value("the URL's host is a socket's folder; give a name, such as localhost");
            }
            Matcher parts =
                    HOST.matcher(host.matches("[\\p{XDigit}]*:[\\p{XDigit}]*:[\\w:.]*") ? "[" + host + "]" : host);
            String port = !parts.matches() ? "" : Objects.requireNonNullElse(parts.group(2), defaultPort);
            if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > LAST_PORT) {
                throw SqlFailure.value("the URL's host or port is malformed (in a password, write '/' as %2F)");
            }
            servers.add((parts.group(1).isEmpty() ? "localhost" : parts.group(1)) + ":" + port);
        }
        return servers.toString();
    }
}
