import { Command, InvalidArgumentError, Option } from 'commander';
import { PentimentoError } from '../platform/errors/pentimento.error.js';
import { errorReply, successReply } from '../platform/http/reply.js';
import { isJsonObject, type JsonObject, tryParseJson } from '../platform/text/json.js';
import type { Service, Session } from './api.js';
import { printable, printableJson } from './terminal.js';

export const FORCE = ['--force', 'replace the file if it exists'] as const;
export const REFERENCE = "an index, 'latest', 'label:final' or words from a prompt";
export const SELECTION = `${REFERENCE}; or several, as in 3,5,10..20; or 'all'`;
export const MINUS_HINT = 'To leave a word out, put -- before the words, as in: -- castle -fog';
export const INTERRUPTED = 130;

export interface Reply {
  /** What `--json` prints. */
  data: object;
  /** What people read instead. These must be printable already. */
  lines: string[];
  /** Follows the lines on standard error, so that it stays out of a pipe. */
  remark?: string;
}

type Work<Api, Args extends unknown[], Result> = (api: Api, ...args: Args) => Promise<Result>;

/** A command whose action is given a part of the service's API, and then its other arguments. */
export class ClientCommand<Api = Service> extends Command {
  /** `open` gives that part, and takes the arguments that name it out of the list. */
  constructor(
    name: string,
    private readonly open: (service: Service, args: unknown[]) => Api,
  ) {
    super(name);
  }

  choice(flags: string, description: string, choices: readonly string[], byDefault?: string): this {
    return this.addOption(new Option(flags, description).choices(choices).default(byDefault));
  }

  limit(byDefault: number): this {
    return this.option('-n, --limit <count>', 'list at most this many', parseCount, byDefault);
  }

  runs<Args extends unknown[]>(work: Work<Api, Args, void>): this {
    return this.action((...args: Args) => this.connected(work, args));
  }

  /** Like `runs`, and prints the reply. With `--json`, a refusal is printed as JSON too. */
  replies<Args extends unknown[]>(
    work: Work<Api, Args, Reply | undefined>,
    jsonHelp = "print the API's reply as JSON",
  ): this {
    return this.option('--json', jsonHelp).action(async (...args: Args) => {
      const { json } = this.opts<{ json?: boolean }>();
      try {
        const reply = await this.connected(work, args);
        if (reply && json) console.log(printableJson(successReply(reply.data)));
        else if (reply) print(reply);
      } catch (error) {
        if (!json || !(error instanceof PentimentoError)) throw error;
        console.log(printableJson(errorReply(error)));
        process.exitCode = 1;
      }
    });
  }

  private async connected<Args extends unknown[], Result>(
    work: Work<Api, Args, Result>,
    args: Args,
  ): Promise<Result> {
    const service = new (await import('./api.js')).Service();
    try {
      const api = this.open(service, args);
      return await work(api, ...args);
    } finally {
      service.connection.close();
    }
  }
}

export function command(name: string, description: string): ClientCommand {
  return new ClientCommand(name, (service) => service).description(description);
}

/** A command whose first argument is a session. */
export function sessionCommand(name: string, description: string): ClientCommand<Session> {
  return new ClientCommand(name, (service, args) => service.session(String(args.shift())))
    .description(description)
    .argument('<session>', "the session's id");
}

/** Reads an option that may be repeated. */
export const collect = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function jsonObject(text: string): JsonObject {
  const json = tryParseJson(text);
  if (isJsonObject(json)) return json;
  throw new InvalidArgumentError('Give a JSON object, as in {"steps": 30}.');
}

function parseCount(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

function print({ lines, remark }: Reply): void {
  if (lines.length > 0) console.log(lines.join('\n'));
  if (remark) console.error(printable(remark));
}

/** The API takes the options under the same names. */
export function fieldsOf(options: object): [string, unknown][] {
  return Object.entries(options).filter(([name]) => name !== 'json');
}
