package org.eigenscript.api;

import java.util.List;
import java.util.Objects;
import javax.script.ScriptEngine;
import javax.script.ScriptEngineFactory;
import org.eigenscript.syntax.Language;
import org.jspecify.annotations.Nullable;

/**
 * Offers EigenScript to {@code ScriptEngineManager}, under the name {@code eigenscript} and the extension {@code eigs}.
 * Its engines have no limits; for those, see {@link EigenScript.Builder#buildEngine}.
 */
public final class EigenScriptEngineFactory implements ScriptEngineFactory {
    private static final String NAME = "EigenScript";

    /** For the service loader. */
    public EigenScriptEngineFactory() {}

    @Override
    public ScriptEngine getScriptEngine() {
        return new Engine(this, EigenScript.builder().settings());
    }

    @Override
    public String getEngineName() {
        return NAME;
    }

    @Override
    public String getEngineVersion() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown");
    }

    @Override
    public String getLanguageName() {
        return NAME;
    }

    @Override
    public String getLanguageVersion() {
        return Language.VERSION;
    }

    @Override
    public List<String> getNames() {
        return List.of("eigenscript", NAME, "eigs");
    }

    @Override
    public List<String> getExtensions() {
        return List.of("eigs");
    }

    @Override
    public List<String> getMimeTypes() {
        return List.of("text/x-eigenscript");
    }

    @Override
    public @Nullable Object getParameter(String key) {
        return switch (key) {
            case ScriptEngine.ENGINE -> getEngineName();
            case ScriptEngine.ENGINE_VERSION -> getEngineVersion();
            case ScriptEngine.LANGUAGE -> getLanguageName();
            case ScriptEngine.LANGUAGE_VERSION -> getLanguageVersion();
            case ScriptEngine.NAME -> getNames().getFirst();
            case "THREADING" -> "MULTITHREADED";
            default -> null;
        };
    }

    @Override
    public String getMethodCallSyntax(String object, String method, String... arguments) {
        return object + "." + method + " of [" + String.join(", ", arguments) + "]";
    }

    @Override
    public String getOutputStatement(String text) {
        return "print of \""
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + "\"";
    }

    @Override
    public String getProgram(String... statements) {
        return String.join("\n", statements) + "\n";
    }
}
