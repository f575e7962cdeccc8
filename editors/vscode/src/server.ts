// Starts and stops `strlint lsp`.

import { l10n, window } from "vscode";
import {
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  State,
} from "vscode-languageclient/node";
import type { BudgetNotice, Budgets } from "./budgets";
import { strlint } from "./cli";
import { TEXTS } from "./language";
import { complain, reasonOf } from "./messages";
import { findProgram, LANGUAGE_FLAGS, programRefusal } from "./program";

export const CONFIGURATIONS = { scheme: "file", pattern: "**/strlint.toml" };
const SERVE = ["lsp", "--stdio"];

/** Sends no locale, so that the server chooses its language just as the commands do. */
class Client extends LanguageClient {
  protected override fillInitializeParams(params: InitializeParams) {
    super.fillInitializeParams(params);
    delete params.locale;
  }
}

export class Server {
  private client?: LanguageClient;
  private started?: Promise<void>;
  private readonly log = window.createOutputChannel("strlint", { log: true });

  constructor(private readonly budgets: Budgets) {}

  /** Tries only once, so that a missing program is one complaint and not one for each file. */
  start() {
    this.started ??= this.launch().catch(complain);
    return this.started;
  }

  /** A server that was never wanted is not started. */
  restart() {
    if (!this.started) return;
    this.started = this.started
      .then(async () => {
        await this.stop();
        await this.launch();
      })
      .catch(complain);
  }

  async stop() {
    const { client } = this;
    this.client = undefined;
    if (!client?.isRunning()) return;
    try {
      await client.dispose();
    } catch (error) {
      // A server that does not answer is ended by force.
      this.log.warn(reasonOf(error));
    }
  }

  private async launch() {
    const command = findProgram();
    await refuseWithoutServer(command);
    const client = new Client(
      "strlint",
      { command, args: [...SERVE, ...LANGUAGE_FLAGS] },
      {
        documentSelector: [TEXTS, CONFIGURATIONS],
        outputChannel: this.log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
      },
    );
    client.onNotification("strlint/budget", (notice: BudgetNotice) => this.budgets.record(notice));
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) this.budgets.clear();
    });
    this.client = client;
    await client.start();
  }
}

/** The client would tell of such a program only in a flood of broken pipes. */
async function refuseWithoutServer(program: string) {
  const help = await strlint({ folder: __dirname, options: [...SERVE, "--help"], files: [] });
  if (help.succeeded && help.stdout.includes("strlint lsp")) return;
  throw programRefusal(l10n.t("{0} is an older strlint, or another program.", program));
}
