import { readInfotext } from '../infotext.js';
import type { Reader } from '../reader.js';

export const readSdNext: Reader = ({ infotext }) => {
  if (!infotext) return undefined;
  const { fields } = infotext;
  if (
    fields.App === 'SD.Next' ||
    ('Operations' in fields && ('Backend' in fields || 'Parser' in fields))
  ) {
    return readInfotext('sdnext', infotext);
  }
  // AUTOMATIC1111 and Forge always name the sampler, where SD.Next leaves its default out.
  if ('Model hash' in fields && !['Sampler', 'App', 'Version'].some((name) => name in fields)) {
    const warnings = [
      'The file does not name its generator; its settings are laid out as by SD.Next.',
    ];
    return { ...readInfotext('sdnext', infotext), warnings };
  }
  return undefined;
};
