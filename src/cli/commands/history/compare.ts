import { extname } from 'node:path';
import type { ComparisonDto } from '../../../comparison/dto/comparison.dto.js';
import type { ManyDto } from '../../../comparison/many/many.dto.js';
import { callApi } from '../../../platform/client/call-api.js';
import { PentimentoError } from '../../../platform/common/pentimento.error.js';
import { sessionPath } from '../../../platform/http/api-path.js';
import { printable } from '../../terminal.js';
import { show, withService, type OutputOptions } from '../../with-service.js';
import { comparisonLines, manyLines } from './comparison-lines.js';
import { fetchFile, saveFile } from './download.js';
import { ambiguityNote, get } from './queries.js';

interface CompareOptions extends OutputOptions {
  visual?: boolean;
  out?: string;
  force?: boolean;
}

const ROUTE_BY_EXTENSION = new Map([
  ['.png', 'image'],
  ['.html', 'html'],
  ['.htm', 'html'],
]);

export function compare(
  sessionId: string,
  from: string,
  to: string,
  more: string[],
  options: CompareOptions,
): Promise<void> {
  return withService(options, async (service) => {
    const { out, force, visual } = options;
    const fileRoute = out === undefined ? undefined : routeFor(out);
    if (visual && more.length > 0) {
      throw new PentimentoError(
        'VALIDATION_FAILED',
        '--visual compares two pictures, and no more.',
      );
    }
    const references = [from, to, ...more];
    const route = `${sessionPath(sessionId)}/compare/many`;
    const many = await callApi<ManyDto>(service, 'GET', `${route}?${queryOf(references)}`);
    for (const [at, { index, alternatives }] of many.items.entries()) {
      if (!alternatives) continue;
      const resolution = {
        resolvedIndex: index,
        alternatives: alternatives.map((other) => ({ index: other })),
      };
      console.error(printable(`${ambiguityNote(references[at] ?? '', resolution)}.`));
    }

    if (out !== undefined) {
      // By index, so that `latest` cannot have moved on since.
      const indexReferences = many.items.map((item) => `session:${item.sessionId} ${item.index}`);
      await saveFile(
        out,
        await fetchFile(service, `${route}/${fileRoute}?${queryOf(indexReferences)}`),
        force,
      );
    }
    const saved = out === undefined ? [] : ['', printable(`Saved in ${out}.`)];
    const [first, second, third] = many.items;
    if (!first || !second || third) {
      show(options, many, [...manyLines(many), ...saved]);
      return;
    }
    const comparison = await get<ComparisonDto>(
      service,
      `${sessionPath(first.sessionId)}/compare`,
      {
        iterationIndex1: first.index,
        iterationIndex2: second.index,
        sessionId2: second.sessionId,
        images: 'none',
        visual,
      },
    );
    show(options, comparison, [...comparisonLines(comparison), ...saved]);
  });
}

function routeFor(file: string): string {
  const route = ROUTE_BY_EXTENSION.get(extname(file).toLowerCase());
  if (route) return route;
  throw new PentimentoError(
    'VALIDATION_FAILED',
    '--out must end in .png, for a captioned sheet, or in .html, for a page with a slider.',
  );
}

function queryOf(references: string[]): string {
  return new URLSearchParams(
    references.map((each): [string, string] => ['reference', each]),
  ).toString();
}
