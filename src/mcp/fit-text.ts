import { TEXT_CHARACTERS } from './budgets.js';
import { jsonLength, shorten } from './shorten.js';

/** The reply itself if it fits a chat. Otherwise it is shortened, and `more` says where the rest is. */
export function fitText<Reply extends object>(reply: Reply, more: string): Reply {
  if (jsonLength(reply) <= TEXT_CHARACTERS) return reply;
  return { ...(shorten(reply, TEXT_CHARACTERS) as Reply), more };
}

/** How many of a page's items fit a chat whole. It is at least one, so that paging goes on. */
export function itemsThatFit(page: object, items: unknown[]): number {
  let excess = jsonLength(page) - TEXT_CHARACTERS;
  let count = items.length;
  while (excess > 0 && count > 1) excess -= jsonLength(items[--count]) + ','.length;
  return count;
}
