// Starts `eigenscript --lsp`, and starts it again when the setting that names the command changes.
// Each debugging session gets an `eigenscript --dap` of its own.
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

const adapters = {
  createDebugAdapterDescriptor: (session) =>
    new vscode.DebugAdapterExecutable(command(), ["--dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
};

// Without a launch.json the configuration is empty, and the open file is debugged.
const openFile = {
  resolveDebugConfiguration: (_folder, configuration) =>
    configuration.type ? configuration : { ...configuration, type: "eigenscript", request: "launch", name: "Run", program: "${file}" },
};

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("eigenscript", adapters),
    vscode.debug.registerDebugAdapterDescriptorFactory("eigenscript-tape", adapters),
    vscode.debug.registerDebugConfigurationProvider("eigenscript", openFile),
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
