import { VERSION } from '../../platform/version.js';

export const SERVER_INFO = { name: 'pentimento', title: 'Pentimento', version: VERSION };

export const SERVER_OPTIONS = {
  capabilities: {
    tools: { listChanged: false },
    resources: { listChanged: false },
    completions: {},
  },
  instructions:
    'Pentimento keeps the version history of AI-generated images; it does not generate them. ' +
    'Record each image as an iteration of a session. When the user points at one in words ' +
    '("the one with the sunset"), resolve the reference to an index, then compare or roll back.',
};
