import { IANAZone } from 'luxon';
import { Field, Rule } from '../../platform/input/fields.js';

export function TimeZoneField(): PropertyDecorator {
  return Field(
    { type: String, optional: true, description: `IANA name, for "today".` },
    Rule('isTimeZone', (value) =>
      typeof value === 'string' && IANAZone.isValidZone(value)
        ? undefined
        : 'must be the name of a time zone, such as America/Sao_Paulo or UTC',
    ),
  );
}
