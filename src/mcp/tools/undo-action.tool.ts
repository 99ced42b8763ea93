import { Injectable } from '@nestjs/common';
import { IntegerField } from '../../platform/input/fields.js';
import { UndoService } from '../../sessions/activity/undo.service.js';
import type { Tool, ToolOutcome, ToolSpec } from '../tool.js';

class UndoActionInput {
  @IntegerField({ optional: true, minimum: 0, description: "An action's id. An undo's id redoes." })
  id?: number;
}

@Injectable()
export class UndoActionTool implements Tool<UndoActionInput> {
  readonly spec: ToolSpec<UndoActionInput> = {
    name: 'undo-action',
    title: 'Undo',
    description:
      'Take back a change, whole or not at all. With no id, your own newest one; call it again to go further back.',
    effect: 'overwrites',
    input: UndoActionInput,
  };

  constructor(private readonly undoing: UndoService) {}

  async call({ id }: UndoActionInput): Promise<ToolOutcome> {
    return { data: await (id === undefined ? this.undoing.undoOwn() : this.undoing.undo(id)) };
  }
}
