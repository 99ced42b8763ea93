import type { ErrorCode, PentimentoError } from '../../platform/errors/pentimento.error.js';

export const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;
/** The 2026 revision has no such code, and its SDK sends `INVALID_PARAMS` in its place. */
const RESOURCE_NOT_FOUND = -32002;

const RPC_CODES: Partial<Record<ErrorCode, number>> = {
  VALIDATION_FAILED: INVALID_PARAMS,
  TOO_LARGE: INVALID_PARAMS,
  SESSION_NOT_FOUND: RESOURCE_NOT_FOUND,
  EMPTY_SESSION: RESOURCE_NOT_FOUND,
  INDEX_OUT_OF_BOUNDS: RESOURCE_NOT_FOUND,
  ITERATION_ERASED: RESOURCE_NOT_FOUND,
  NOT_FOUND: RESOURCE_NOT_FOUND,
};

/** A JSON-RPC error, which both SDKs send as it is. Their own classes put the code in the message. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message);
  }

  /** Clients tell a missing resource from other bad parameters by the `uri` in its data. */
  static from({ code, message }: PentimentoError, uri?: string): RpcError {
    const rpcCode = RPC_CODES[code] ?? INTERNAL_ERROR;
    return new RpcError(rpcCode, message, rpcCode === RESOURCE_NOT_FOUND ? { uri } : { code });
  }
}
