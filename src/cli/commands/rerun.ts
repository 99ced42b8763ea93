import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError } from 'commander';
import type { ManyDto } from '../../comparison/many/many.dto.js';
import { isUnderWay, outcomeOf, progressText } from '../../library/reruns/rerun-status.js';
import type { RerunDto } from '../../library/reruns/rerun.dto.js';
import { sweptValues } from '../../library/reruns/swept-values.js';
import type { Service } from '../api.js';
import { collect, command, INTERRUPTED, jsonObject, REFERENCE, type Reply } from '../command.js';
import { printable, progressBar, showStatus, warningLine } from '../terminal.js';

const POLL_MS = 250;

type Settings = Record<string, string[]>;

export const rerunCommand = command(
  'rerun',
  'have ComfyUI make an iteration again with changes, and compare the results',
)
  .argument('<session>', "the session's id")
  .argument('<reference...>', REFERENCE)
  .option('-p, --prompt <text>', 'another prompt; repeat it for a sweep', collect)
  .option(
    '--set <name=value>',
    'another value; steps=20,30,40 or a repeated name is a sweep',
    addSetting,
  )
  .option('--parameters <json>', 'the same as JSON, as in {"steps": [20, 30]}', jsonObject)
  .replies(rerun);

function addSetting(text: string, settings: Settings = {}): Settings {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError('Give name=value, as in steps=30.');
  return { ...settings, [name]: [...(settings[name] ?? []), ...sweptValues(value)] };
}

async function rerun(
  service: Service,
  sessionId: string,
  words: string[],
  { prompt, set, parameters }: { prompt?: string[]; set?: Settings; parameters?: object },
): Promise<Reply> {
  const session = service.session(sessionId);
  const path = `/iterations/${await session.indexOf(words.join(' '))}/reruns`;
  const body = { prompt, parameters: { ...parameters, ...set } };
  const interruption = new AbortController();
  process.on('SIGINT', () => {
    interruption.abort();
  });
  const data = await follow(service, await session.call('POST', path, body), interruption.signal);
  if (data.status !== 'done') process.exitCode = data.status === 'cancelled' ? INTERRUPTED : 1;

  const lines = outcomeOf(data).map(printable);
  if (data.lineup.length < 2) return { data, lines };
  const reference = data.lineup.map(String);
  const many = await session.get<ManyDto>('/compare/many', { reference });
  const { manyLines } = await import('../comparison-lines.js');
  return { data, lines: [...lines, '', ...manyLines(many)] };
}

/** Shows the rerun's progress until it ends, or until `signal` cancels it. */
async function follow(service: Service, rerun: RerunDto, signal: AbortSignal): Promise<RerunDto> {
  const said = new Set<string>();
  while (isUnderWay(rerun)) {
    showStatus('');
    const lines = [
      ...rerun.warnings.map(warningLine),
      ...(process.stderr.isTTY ? [] : [progressText(rerun)]),
    ];
    for (const line of lines.filter((line) => !said.has(line))) {
      console.error(line);
      said.add(line);
    }
    showStatus(`${progressBar(rerun.progress)} ${progressText(rerun)}`);
    await sleep(POLL_MS);
    rerun = await service.call(signal.aborted ? 'DELETE' : 'GET', `/reruns/${rerun.id}`);
  }
  showStatus('');
  return rerun;
}
