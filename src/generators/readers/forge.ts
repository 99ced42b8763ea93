import { readInfotext } from '../infotext.js';
import { textOf } from '../json-fields.js';
import { infotextOperation } from '../provenance/from-settings.js';
import type { Reader } from '../reader.js';

/** Forge and reForge write `f2.0.1v1.10.1-…`; the Classic and Neo forks write their names. */
const VERSION = /^(?:f\d|classic|neo)|forge/i;

export const readForge: Reader = ({ infotext }) =>
  infotext && VERSION.test(textOf(infotext.fields.Version) ?? '')
    ? { ...readInfotext('forge', infotext), operation: infotextOperation(infotext.fields) }
    : undefined;
