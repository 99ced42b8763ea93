import type { Type } from '@nestjs/common';
import { ApiProperty } from '@nestjs/swagger';
import { invalid } from '../errors/pentimento.error.js';
import { IntegerField, TextField } from '../input/fields.js';
import { LIMITS } from '../limits.js';

const DEFAULT_PAGE_ITEMS = 50;

export class PageQuery {
  @TextField({ optional: true, maxLength: 500, description: 'The nextCursor of the page before.' })
  cursor?: string;

  @IntegerField({
    optional: true,
    minimum: 1,
    maximum: LIMITS.pageItems,
    default: DEFAULT_PAGE_ITEMS,
  })
  limit: number = DEFAULT_PAGE_ITEMS;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

/** The base of a list's reply: `class SessionPageDto extends PageOf(SessionDto) {}`. */
export function PageOf<Item>(item: Type<Item>): Type<Page<Item>> {
  class PageDto implements Page<Item> {
    @ApiProperty({ type: [item] })
    items!: Item[];

    @ApiProperty({
      type: String,
      nullable: true,
      description: 'Pass it as `cursor` for the next page; null on the last.',
    })
    nextCursor!: string | null;
  }
  return PageDto;
}

/** Makes a page of up to `limit + 1` rows, where the extra row shows that more follow. */
export function toPage<Row>(
  rows: Row[],
  limit: number,
  positionOf: (row: Row) => number[],
): Page<Row> {
  const items = rows.slice(0, limit);
  const last = rows.length > limit ? items.at(-1) : undefined;
  return { items, nextCursor: last ? toCursor(positionOf(last)) : null };
}

export function toCursor(position: number[]): string {
  return Buffer.from(position.join()).toString('base64url');
}

/** The position that `toCursor` put in a cursor: `length` whole numbers. */
export function readCursor(cursor: string | undefined, length: number): number[] | undefined {
  if (!cursor) return undefined;
  const parts = Buffer.from(cursor, 'base64url').toString().split(',');
  if (parts.length !== length || !parts.every((part) => /^\d{1,14}$/.test(part))) {
    throw invalid(
      'cursor is not one that this list gave out; pass its nextCursor, or none for the first page.',
    );
  }
  return parts.map(Number);
}
