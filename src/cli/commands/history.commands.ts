import { Command, InvalidArgumentError, Option } from 'commander';
import { INPUT_ROLES, OPERATIONS } from '../../platform/common/provenance.js';
import { JSON_OUTPUT, REFERENCE, SESSION } from './arguments.js';
import { lazyAction } from './lazy-action.js';

const loadReading = () => import('./history/reading.js');
const loadCompare = () => import('./history/compare.js');
const loadWriting = () => import('./history/writing.js');

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

export const HISTORY_COMMANDS: (() => Command)[] = [
  (): Command =>
    new Command('log')
      .description("list a session's iterations, newest first; with no session, list the sessions")
      .argument('[session]', SESSION[1])
      .option('-n, --limit <count>', 'list at most this many', count, 50)
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadReading, (work) => work.log)),
  (): Command =>
    new Command('search')
      .description('find iterations in every session by words from their prompts')
      .argument(
        '[words...]',
        'as you remember them, with any filters: seed:42 lora:ink on:yesterday; -model:flux after --',
      )
      .option('--like <picture>', 'find a picture from a copy of it instead')
      .option('-s, --session <id>', 'search only this session')
      .option('-n, --limit <count>', 'list at most this many', count, 20)
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadReading, (work) => work.search)),
  (): Command =>
    new Command('resolve')
      .description('show the iteration that a reference means')
      .argument(...SESSION)
      .argument('<reference...>', REFERENCE)
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadReading, (work) => work.resolve)),
  (): Command =>
    new Command('compare')
      .description('show what changed between two iterations, or what varies among up to 16')
      .argument(...SESSION)
      .argument('<from>', REFERENCE)
      .argument('[to]', 'another reference', 'latest')
      .argument('[more...]', "further references; 'session:castle 3' is in another session")
      .option('--visual', 'also measure how much of the picture changed')
      .option('--out <file>', 'save a captioned sheet (.png) or a page with a slider (.html)')
      .option('--force', 'replace the file if it exists')
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadCompare, (work) => work.compare)),
  (): Command =>
    new Command('label')
      .description('name an iteration, so that @<label> refers to it')
      .argument(...SESSION)
      .argument('<reference>', REFERENCE)
      .argument('<label>', "lower-case letters, digits and '-'")
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadWriting, (work) => work.label)),
  (): Command =>
    new Command('rollback')
      .description('make an earlier iteration current, so that the next one branches from it')
      .argument(...SESSION)
      .argument('<reference...>', REFERENCE)
      .option(...JSON_OUTPUT)
      .action(lazyAction(loadWriting, (work) => work.rollBack)),
  (): Command =>
    new Command('record')
      .description('add one image as the next iteration')
      .argument(...SESSION)
      .argument('<image>', 'a PNG, JPEG, WebP, AVIF or GIF file')
      .option('-p, --prompt <text>', "instead of the file's own")
      .option('--parameters <json>', "settings, instead of the file's own")
      .option('--merge-parameters', "lay those settings over the file's own")
      .addOption(new Option('--operation <kind>', 'how it was made').choices(OPERATIONS))
      .option('--revised-prompt <text>', 'what a service made of the prompt')
      .option(
        '--input <role=picture>',
        `a file or a reference that went in, as ${INPUT_ROLES.join(', ')}; may be repeated`,
        (input: string, inputs?: string[]) => [...(inputs ?? []), input],
      )
      .option('--new-root', 'it has no parent')
      .option('--parent <reference>', 'the iteration it was made from, instead of the current one')
      .option(...JSON_OUTPUT)
      .action(
        lazyAction(
          () => import('./history/record.js'),
          (work) => work.record,
        ),
      ),
];
