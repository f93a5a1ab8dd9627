package org.eigenscript.tools.lsp;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFoldersOptions;
import org.eclipse.lsp4j.WorkspaceServerCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What the server tells a client that it can do. */
final class Capabilities {
    private static final String WATCHING = "workspace/didChangeWatchedFiles";

    private Capabilities() {}

    static ServerCapabilities answering(ClientCapabilities client) {
        ServerCapabilities server = new ServerCapabilities();
        server.setPositionEncoding(PositionEncodingKind.UTF16);

        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Incremental);
        sync.setSave(true);
        server.setTextDocumentSync(sync);

        server.setCompletionProvider(new CompletionOptions(false, List.of(".")));
        server.setSignatureHelpProvider(new SignatureHelpOptions(List.of("[", ","), List.of("]")));
        server.setHoverProvider(true);
        server.setDefinitionProvider(true);
        server.setReferencesProvider(true);
        server.setDocumentHighlightProvider(true);
        server.setDocumentSymbolProvider(true);
        server.setWorkspaceSymbolProvider(true);
        server.setDocumentFormattingProvider(true);
        server.setCodeActionProvider(true);
        server.setSemanticTokensProvider(new SemanticTokensWithRegistrationOptions(Colouring.legend(), true));

        boolean prepares = Optional.ofNullable(client.getTextDocument())
                .map(TextDocumentClientCapabilities::getRename)
                .map(RenameCapabilities::getPrepareSupport)
                .orElse(false);
        server.setRenameProvider(prepares ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));

        WorkspaceFoldersOptions folders = new WorkspaceFoldersOptions();
        folders.setSupported(true);
        folders.setChangeNotifications(true);
        server.setWorkspace(new WorkspaceServerCapabilities(folders));
        return server;
    }

    /** The request to hear of changes on disk, if the client takes such requests. */
    static Optional<RegistrationParams> fileWatching(ClientCapabilities client) {
        List<FileSystemWatcher> watchers = Stream.of("**/*.eigs", "**/eigs.json")
                .map(glob -> new FileSystemWatcher(Either.forLeft(glob)))
                .toList();
        return Optional.ofNullable(client.getWorkspace())
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .filter(watching -> Boolean.TRUE.equals(watching.getDynamicRegistration()))
                .map(_ -> new RegistrationParams(List.of(
                        new Registration(WATCHING, WATCHING, new DidChangeWatchedFilesRegistrationOptions(watchers)))));
    }
}
