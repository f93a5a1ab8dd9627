// Starts `eigenscript --lsp`, and starts it again when the setting that names the command changes.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

function command() {
  return vscode.workspace.getConfiguration("eigenscript").get("command");
}

async function start() {
  client = new LanguageClient(
    "eigenscript",
    "EigenScript",
    { command: command(), args: ["--lsp"] },
    { documentSelector: [{ language: "eigenscript" }] },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Cannot start "${command()} --lsp". Install EigenScript, or set eigenscript.command.`);
  }
}

async function stop() {
  if (client?.isRunning()) {
    await client.stop();
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("eigenscript.command")) {
        await stop();
        await start();
      }
    }),
  );
  return start();
};

exports.deactivate = stop;
