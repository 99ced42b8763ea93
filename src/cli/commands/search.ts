import { codeOf } from '../../platform/errors/failure.js';
import { invalid } from '../../platform/errors/pentimento.error.js';
import { withQuery } from '../../platform/http/api-path.js';
import { formatCount } from '../../platform/text/format-count.js';
import { MAX_PICTURE_HITS, RELATED } from '../../resolution/pictures/limits.js';
import type { PictureSearchDto } from '../../resolution/pictures/picture-search.dto.js';
import type { SearchHitDto, SearchPageDto } from '../../resolution/search/search.dto.js';
import type { Service } from '../api.js';
import { command, MINUS_HINT, type Reply } from '../command.js';
import { imagePart } from '../files.js';
import { fieldLine, headline, listRemark, promptLine } from '../iteration-lines.js';
import { paint, shortened } from '../terminal.js';

interface SearchOptions {
  like?: string;
  session?: string;
  limit: number;
}

export const searchCommand = command(
  'search',
  'find iterations in every session by their words or meaning',
)
  .argument(
    '[words...]',
    'as you remember them, with any filters: seed:42 lora:ink on:yesterday; put -- before -fog or -model:flux',
  )
  .option('--like <picture>', 'find a picture from a copy of it instead')
  .option('-s, --session <id>', 'search only this session')
  .limit(20)
  .showHelpAfterError(MINUS_HINT)
  .replies(search);

async function search(service: Service, words: string[], options: SearchOptions): Promise<Reply> {
  const { like, session, limit } = options;
  if (words.length > 0 === (like !== undefined)) {
    throw invalid('Give either words or --like and a picture.');
  }
  if (like !== undefined) return searchLike(service, like, options);
  const query = { q: words.join(' '), sessionId: session, timeZone: service.timeZone };
  const data = await service
    .list<SearchPageDto>('/search', limit, query)
    .catch((error: unknown) => {
      const joined = `-s${session}`;
      if (codeOf(error) !== 'SESSION_NOT_FOUND' || !process.argv.includes(joined)) throw error;
      throw invalid(`'${joined}' was read as --session ${session}. ${MINUS_HINT}`);
    });
  if (data.items.length === 0) process.exitCode = 1;
  const remark = listRemark(data, `No prompt matches '${query.q}'. ${data.understood ?? ''}`);
  return { data, lines: data.items.flatMap(hitLines), remark };
}

async function searchLike(service: Service, file: string, options: SearchOptions): Promise<Reply> {
  const query = { limit: Math.min(options.limit, MAX_PICTURE_HITS), sessionId: options.session };
  const path = withQuery('/search/image', query);
  const data = await service.upload<PictureSearchDto>('POST', path, [await imagePart(file)]);
  const alike = data.items.filter(({ similarity }) => similarity >= RELATED);
  const lines = alike.flatMap((hit) => [
    ...hitLines(hit),
    `    ${paint('dim', `${Math.round(hit.similarity * 100)}% alike`)}`,
  ]);
  if (alike.length === 0) {
    lines.push('No picture looks like it.');
    process.exitCode = 1;
  }
  if (data.pending > 0) {
    const pending = formatCount(data.pending, 'picture');
    lines.push(paint('yellow', `${pending} could not be looked at yet; try again shortly.`));
  }
  return { data, lines };
}

function hitLines(hit: SearchHitDto): string[] {
  const { matchedBy, phrase = '' } = hit.matchInfo ?? {};
  const reason = matchedBy === 'meaning' ? 'by meaning' : 'revised prompt';
  return [
    `${paint('bold', hit.sessionId)}  ${headline(hit)}`,
    promptLine(shortened(hit.prompt)),
    ...(matchedBy ? [fieldLine(reason, phrase)] : []),
  ];
}
