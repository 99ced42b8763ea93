import { expect, it } from '@jest/globals';
import { redactStack } from './redact-stack.js';

const FRAME = 'at run (file:///app/main.js:1:2)';

it.each([
  [
    'QueryFailedError: invalid input for integer: "secret"',
    'QueryFailedError: invalid input for integer',
  ],
  [
    "Error: EACCES: permission denied, open '/secret.png'",
    'Error: EACCES: permission denied, open',
  ],
  ['SyntaxError: Bad token "a\n    at the secret garden"', 'SyntaxError: Bad token'],
])('keeps the cause of %j and drops what it quotes', (message, cause) => {
  expect(redactStack(`${message}\n    ${FRAME}`)).toEqual({ cause, stack: [FRAME] });
});
