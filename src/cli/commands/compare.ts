import { extname } from 'node:path';
import type { ComparisonDto } from '../../comparison/dto/comparison.dto.js';
import type { ManyDto } from '../../comparison/many/many.dto.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import type { Session } from '../api.js';
import { FORCE, REFERENCE, type Reply, sessionCommand } from '../command.js';
import { saveFile } from '../files.js';
import { ambiguityNote } from '../iteration-lines.js';
import { printable } from '../terminal.js';

interface Options {
  visual?: boolean;
  out?: string;
  caption?: string[];
  force?: boolean;
}

export const compareCommand = sessionCommand(
  'compare',
  'show what changed between two iterations, or what varies among up to 16',
)
  .argument('<from>', REFERENCE)
  .argument('[to]', 'another reference', 'latest')
  .argument('[more...]', "further references; 'session:castle 3' is in another session")
  .option('--visual', 'also measure how much of the picture changed')
  .option('--out <file>', 'save a captioned sheet (.png) or a page with a slider (.html)')
  .option('--caption <names...>', 'what that file is captioned with, such as prompt, or none')
  .option(...FORCE)
  .replies(compare);

async function compare(
  session: Session,
  from: string,
  to: string,
  more: string[],
  { visual, out, caption, force }: Options,
): Promise<Reply> {
  const fileRoute = out === undefined ? undefined : routeFor(out);
  if (visual && more.length > 0) throw invalid('--visual compares two pictures, and no more.');
  if (caption && !fileRoute) throw invalid('--caption is for the file that --out saves.');
  const many = await session.get<ManyDto>('/compare/many', { reference: [from, to, ...more] });
  for (const { reference, index, alternatives } of many.items) {
    if (!alternatives) continue;
    console.error(printable(`${ambiguityNote(String(reference), index, alternatives)}.`));
  }

  if (out !== undefined) {
    // By index, so that `latest` cannot have moved on since.
    const reference = many.items.map((item) => `session:${item.sessionId} ${item.index}`);
    const file = await session.download(`/compare/many/${fileRoute}`, { reference, caption });
    await saveFile(out, file, force);
  }
  const saved = out === undefined ? [] : ['', printable(`Saved in ${out}.`)];
  const { comparisonLines, manyLines } = await import('../comparison-lines.js');
  const [first, second] = many.items;
  if (!first || !second || more.length > 0)
    return { data: many, lines: [...manyLines(many), ...saved] };
  const data = await session.session(first.sessionId).get<ComparisonDto>('/compare', {
    iterationIndex1: first.index,
    iterationIndex2: second.index,
    sessionId2: second.sessionId,
    images: 'none',
    visual,
  });
  return { data, lines: [...comparisonLines(data), ...saved] };
}

function routeFor(file: string): string {
  const extension = extname(file).toLowerCase();
  if (extension === '.png') return 'image';
  if (extension === '.html' || extension === '.htm') return 'html';
  throw invalid(
    '--out must end in .png, for a captioned sheet, or in .html, for a page with a slider.',
  );
}
