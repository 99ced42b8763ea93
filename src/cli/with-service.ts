import { connect } from '../platform/client/connect.js';
import type { Connection } from '../platform/client/connection.js';
import { PentimentoError } from '../platform/common/pentimento.error.js';
import { errorReply, successReply } from '../platform/common/reply.js';
import { loadSettings } from '../platform/config/load-settings.js';
import { printableJson } from './terminal.js';

export interface OutputOptions {
  json?: boolean;
}

/** Runs a command's work. With `--json`, a refusal is printed as the API's error reply. */
export async function withService(
  { json }: OutputOptions,
  work: (service: Connection) => Promise<void>,
): Promise<void> {
  let service: Connection | undefined;
  try {
    service = connect(loadSettings());
    await work(service);
  } catch (error) {
    if (!json || !(error instanceof PentimentoError)) throw error;
    console.log(printableJson(errorReply(error)));
    process.exitCode = 1;
  } finally {
    service?.close();
  }
}

/** Prints the API's reply with `--json`, and otherwise lines that are printable already. */
export function show({ json }: OutputOptions, data: object, lines: string[]): void {
  if (json) console.log(printableJson(successReply(data)));
  else if (lines.length > 0) console.log(lines.join('\n'));
}
