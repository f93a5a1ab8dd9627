package org.eigenscript.tools;

import java.io.IOException;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.FileErrors;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Lexer;
import org.eigenscript.syntax.Source;
import org.eigenscript.syntax.SyntaxException;
import org.eigenscript.syntax.Token;
import org.eigenscript.syntax.TokenKind;

/** {@code --dump-tokens}: a line for each token, with its type, its value in quotes and its line, between tabs. */
public final class TokensCommand {
    private TokensCommand() {}

    public static int run(Host host, String path) {
        try {
            Source source = Source.of(path, Bytes.decode(host.readFile(path)));
            for (Token token : Lexer.tokenize(source)) {
                host.console()
                        .out(token.kind() + "\t" + Quoted.json(value(source, token)) + "\t" + token.line() + "\n");
            }
            return 0;
        } catch (IOException e) {
            host.console().err("Error: cannot read file '" + path + "': " + FileErrors.reason(e) + "\n");
        } catch (SyntaxException e) {
            host.console().err(e.report());
        }
        return 1;
    }

    /** The bytes that a string stands for, and the spelling of anything else. */
    private static String value(Source source, Token token) {
        return token.kind() == TokenKind.STRING || token.kind() == TokenKind.FORMAT_TEXT
                ? token.text()
                : source.text().substring(token.start(), token.end()).strip();
    }
}
