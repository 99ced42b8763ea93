import { IntegerField } from '../../platform/input/fields.js';
import { LIMITS } from '../../platform/limits.js';

/** Fewer than a REST page, as each iteration costs the model hundreds of tokens. */
export const CHAT_ITEMS = 20;

export function ChatLimit(): PropertyDecorator {
  return IntegerField({
    optional: true,
    minimum: 1,
    maximum: LIMITS.pageItems,
    default: CHAT_ITEMS,
  });
}
