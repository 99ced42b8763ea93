import { type ExecutionContext, UseGuards } from '@nestjs/common';
import { callerOf, refuseHeldKey } from './caller.js';

/** For routes that reach past one namespace. `what` ends the sentence "…, so it cannot …". */
export function NotForHeldKeys(what: string): MethodDecorator & ClassDecorator {
  return UseGuards({
    canActivate(context: ExecutionContext) {
      refuseHeldKey(callerOf(context.switchToHttp().getRequest()), what);
      return true;
    },
  });
}
