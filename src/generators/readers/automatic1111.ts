import { readInfotext } from '../infotext.js';
import { infotextOperation } from '../provenance/from-settings.js';
import type { Reader } from '../reader.js';

export const readAutomatic1111: Reader = ({ infotext }) =>
  infotext && {
    ...readInfotext('automatic1111', infotext),
    operation: infotextOperation(infotext.fields),
  };
