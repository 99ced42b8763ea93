import type { ErrorCode, PentimentoError } from '../errors/pentimento.error.js';

export interface SuccessReply<Data> {
  status: 'success';
  data: Data;
}

export interface ErrorReply {
  status: 'error';
  error: string;
  code: ErrorCode;
  details?: Record<string, unknown>;
}

export type Reply<Data> = SuccessReply<Data> | ErrorReply;

export function successReply<Data>(data: Data): SuccessReply<Data> {
  return { status: 'success', data };
}

export function errorReply({ message, code, details }: PentimentoError): ErrorReply {
  return { status: 'error', error: message, code, ...(details && { details }) };
}
