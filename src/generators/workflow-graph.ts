import type { JsonObject } from '../platform/text/json.js';

export interface WorkflowLink {
  /** The id of the node that it comes from. */
  node: string;
  /** That node's output: a slot number in ComfyUI, a field name in InvokeAI. */
  output: string;
}

export interface WorkflowNode {
  id: string;
  type: string;
  title: string | null;
  /** The inputs that hold a value, by name. */
  values: JsonObject;
  /** The inputs that another node feeds, by name. */
  links: Record<string, WorkflowLink>;
  /** The SHA-256 of the file that the node loaded, where the generator recorded it. */
  fileHash?: string;
}

/** The nodes that feed a picture, as they ran: without bypassed, muted or loose ones. */
export interface WorkflowGraph {
  form: 'comfyui-api' | 'comfyui-editor' | 'invokeai';
  nodes: WorkflowNode[];
}
