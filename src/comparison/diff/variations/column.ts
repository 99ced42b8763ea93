import type { JsonValue } from '../../../platform/text/json.js';
import { diffParameters } from '../parameter-diff.js';

/** One thing that several recipes may differ in. */
export interface Column {
  name: string;
  /** One for each recipe; null where it lacks the thing. */
  values: JsonValue[];
}

export function isVarying({ name, values: [first = null, ...others] }: Column): boolean {
  return others.some(
    (value) => value !== first && diffParameters({ [name]: first }, { [name]: value }).length > 0,
  );
}
