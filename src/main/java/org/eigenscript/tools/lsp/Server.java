package org.eigenscript.tools.lsp;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidChangeWorkspaceFoldersParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.eigenscript.platform.Bytes;
import org.eigenscript.platform.Console;
import org.eigenscript.platform.Host;
import org.eigenscript.syntax.Language;
import org.eigenscript.tools.index.SourceFile;
import org.eigenscript.tools.index.Workspace;
import org.jspecify.annotations.Nullable;

/** The protocol's methods. Each finds the file and the offset that it is about, and passes them to the class that answers. */
final class Server implements LanguageServer, TextDocumentService, WorkspaceService {
    static final String NAME = "eigenlsp";

    private final Documents documents;
    private final Descriptions descriptions;
    private final Diagnostics diagnostics;
    private final Navigation navigation;

    private @Nullable LanguageClient client;
    private ClientCapabilities offered = new ClientCapabilities();
    private boolean isShutDown;
    private boolean hasExited;

    Server(Host host, @Nullable String cache) {
        descriptions = new Descriptions();
        documents = new Documents(host, new Workspace(host, descriptions.builtins::containsKey), cache);
        diagnostics = new Diagnostics(documents);
        navigation = new Navigation(documents, descriptions);
    }

    void connect(LanguageClient connected) {
        client = connected;
    }

    private LanguageClient client() {
        return Objects.requireNonNull(client);
    }

    // Work between messages

    boolean hasWork() {
        return !isShutDown && !hasExited && diagnostics.hasStale();
    }

    void work() {
        try {
            client().publishDiagnostics(diagnostics.ofNextStale());
        } catch (Console.Closed e) {
            throw e;
        } catch (RuntimeException e) {
            client().logMessage(new MessageParams(MessageType.Error, internalError(e)));
        }
    }

    void finishWork() {
        while (hasWork()) {
            work();
        }
    }

    static String internalError(Throwable cause) {
        StackTraceElement[] trace = cause.getStackTrace();
        return "internal error, please report it: " + cause + (trace.length == 0 ? "" : " in " + trace[0]);
    }

    // Life cycle

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams params) {
        offered = Objects.requireNonNullElse(params.getCapabilities(), offered);
        for (String folder : foldersOf(params)) {
            documents.workspace.addFolder(documents.nameOf(folder));
        }
        return CompletableFuture.completedFuture(
                new InitializeResult(Capabilities.answering(offered), new ServerInfo(NAME, Language.VERSION)));
    }

    @SuppressWarnings("deprecation") // Clients that know of only one folder send rootUri alone.
    private static List<String> foldersOf(InitializeParams params) {
        return params.getWorkspaceFolders() != null
                ? params.getWorkspaceFolders().stream()
                        .map(WorkspaceFolder::getUri)
                        .toList()
                : Stream.ofNullable(params.getRootUri()).toList();
    }

    @Override
    public void initialized(InitializedParams params) {
        Capabilities.fileWatching(offered).ifPresent(request -> {
            // If the client refuses, a save still has the open files linted again.
            var _ = client().registerCapability(request);
        });
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        finishWork();
        isShutDown = true;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void exit() {
        hasExited = true;
    }

    boolean hasExited() {
        return hasExited;
    }

    int exitStatus() {
        return isShutDown ? 0 : 1;
    }

    @Override
    public void setTrace(SetTraceParams params) {
        // There is no trace to switch on.
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return this;
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return this;
    }

    // Changes

    @Override
    public void didOpen(DidOpenTextDocumentParams params) {
        diagnostics.changed(documents.open(params.getTextDocument()));
    }

    @Override
    public void didChange(DidChangeTextDocumentParams params) {
        diagnostics.changed(documents.change(params.getTextDocument(), params.getContentChanges()));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams params) {
        String uri = params.getTextDocument().getUri();
        diagnostics.changed(documents.close(uri));
        client().publishDiagnostics(new PublishDiagnosticsParams(uri, List.of()));
    }

    @Override
    public void didSave(DidSaveTextDocumentParams params) {
        diagnostics.diskChanged();
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams params) {
        diagnostics.diskChanged();
    }

    @Override
    public void didChangeWorkspaceFolders(DidChangeWorkspaceFoldersParams params) {
        params.getEvent()
                .getRemoved()
                .forEach(folder -> documents.workspace.removeFolder(documents.nameOf(folder.getUri())));
        params.getEvent()
                .getAdded()
                .forEach(folder -> documents.workspace.addFolder(documents.nameOf(folder.getUri())));
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams params) {
        // There are no settings: a project's are in its eigs.json.
    }

    // Requests

    /** The answer is null for a document that is neither open nor on disk. */
    private <T> CompletableFuture<T> about(TextDocumentIdentifier document, Function<SourceFile, @Nullable T> answer) {
        if (isShutDown) {
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.InvalidRequest, "the server has been shut down", null));
        }
        if (document == null || document.getUri() == null) {
            throw invalid("textDocument");
        }
        SourceFile file = documents.file(document.getUri());
        return CompletableFuture.completedFuture(file == null ? null : answer.apply(file));
    }

    private <T> CompletableFuture<T> at(TextDocumentPositionParams place, Function<Cursor, @Nullable T> answer) {
        if (place.getPosition() == null) {
            throw invalid("position");
        }
        return about(
                place.getTextDocument(),
                file -> answer.apply(new Cursor(
                        file,
                        documents.positions(file).offset(place.getPosition()),
                        documents.workspace.programOf(file))));
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams params) {
        return at(
                params,
                cursor ->
                        Either.forRight(new CompletionList(new Completions(documents, descriptions, cursor).items())));
    }

    @Override
    public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
        return at(params, cursor -> Signatures.at(cursor, descriptions));
    }

    @Override
    public CompletableFuture<Hover> hover(HoverParams params) {
        return at(params, navigation::hover);
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams params) {
        return at(params, cursor -> Either.forLeft(navigation.definition(cursor)));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
        return at(
                params,
                cursor -> navigation.references(
                        cursor,
                        params.getContext() == null || params.getContext().isIncludeDeclaration()));
    }

    @Override
    public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(DocumentHighlightParams params) {
        return at(params, navigation::highlights);
    }

    @Override
    public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>> prepareRename(
            PrepareRenameParams params) {
        return at(params, cursor -> Either3.forFirst(navigation.prepareRename(cursor)));
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
        return at(params, cursor -> navigation.rename(cursor, Bytes.fromPlatform(params.getNewName())));
    }

    @Override
    public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
            DocumentSymbolParams params) {
        return about(
                params.getTextDocument(),
                file -> new Outline(documents)
                        .of(file).stream()
                                .map(Either::<SymbolInformation, DocumentSymbol>forRight)
                                .toList());
    }

    @Override
    public CompletableFuture<Either<List<? extends SymbolInformation>, List<? extends WorkspaceSymbol>>> symbol(
            WorkspaceSymbolParams params) {
        return CompletableFuture.completedFuture(Either.forRight(new Outline(documents).search(params.getQuery())));
    }

    @Override
    public CompletableFuture<List<? extends TextEdit>> formatting(DocumentFormattingParams params) {
        return about(
                params.getTextDocument(),
                file -> Formatting.of(file).stream().map(documents::textEdit).toList());
    }

    @Override
    public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
        return about(params.getTextDocument(), file -> new Colouring(file, documents, descriptions).tokens());
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams params) {
        List<String> only =
                params.getContext() == null ? null : params.getContext().getOnly();
        return about(
                params.getTextDocument(),
                file -> only != null && !only.contains(CodeActionKind.QuickFix)
                        ? List.of()
                        : new QuickFixes(file, documents, descriptions, diagnostics)
                                .within(params.getRange()).stream()
                                        .map(Either::<Command, CodeAction>forRight)
                                        .toList());
    }

    /** The error for a request that is understood and cannot be met. */
    static ResponseErrorException failure(String bytes) {
        return new ResponseErrorException(
                new ResponseError(ResponseErrorCode.RequestFailed, Bytes.toPlatform(bytes), null));
    }

    private static ResponseErrorException invalid(String missing) {
        return new ResponseErrorException(
                new ResponseError(ResponseErrorCode.InvalidParams, "the request has no " + missing, null));
    }
}
