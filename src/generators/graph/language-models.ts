import { NOT_PROMPT_INPUTS, PICTURE_INPUTS, TEXT_INPUTS } from './input-names.js';
import { type GraphNode, isLink } from './node-graph.js';
import { isSystemPrompt } from './value-shapes.js';

const TYPES =
  /[lv]lm|gpt|gemini|claude|llama|chat|qwen|deepseek|groq|openrouter|text.?gen|enhanc|expan[ds]|extend|rewrit|embellish|translat|super.?prompt|tipo\b/i;
const SETTINGS = /^(?:system\w*|temperature|max_(?:new_)?tokens|top_[kp])$/;
/** Words that are usual in instructions to a language model, and unusual in a picture's prompt. */
const INSTRUCTION =
  /\b(?:prompts?|rewrite|translate|respond|reply|output|describe|description|caption|analy[sz]e|following)\b|提示词|扩写|描述|翻译|[:：]\s*$/i;
/** Where a system prompt hands over to the person's own words. */
const USER_INPUT_MARKER =
  /(?:user(?:'s)? (?:input|prompt|request)|\n(?:input|request|prompt))\s*[:：]|<prompt start>/gi;

/** Whether a node that puts out text has a language model write it. */
export function isLanguageModel({ type, inputs }: GraphNode): boolean {
  return TYPES.test(type) || Object.keys(inputs).some((name) => SETTINGS.test(name));
}

export function hasImageInput({ inputs }: GraphNode): boolean {
  return Object.entries(inputs).some(([name, value]) => PICTURE_INPUTS.test(name) && isLink(value));
}

/** Whether the text sent along with a picture is a question about it, and so is no prompt. */
export function asksAboutPicture(node: GraphNode, text: string): boolean {
  return (
    !isLanguageModel(node) ||
    /caption|tagger|vqa|interrog|im(?:age|g).?(?:2|to)/i.test(node.type) ||
    /[?？]|\b(?:th(?:is|e|ese) (?:image|picture|photo)|tags\b|write\b)/i.test(text)
  );
}

/** The inputs of a language model that may hold the person's request, best first. */
export function requestInputs(inputNames: string[]): string[] {
  const names = inputNames.filter(
    (name) =>
      (TEXT_INPUTS.test(name) ||
        /^(?:user\w*|message|query|question|idea|tags|input)$/.test(name)) &&
      !NOT_PROMPT_INPUTS.test(name) &&
      !/template|instruct/.test(name),
  );
  return [...new Set([...names.filter((name) => /user/.test(name)), ...names])];
}

/** Whether its title says that a node holds the instructions for a language model. */
export function isTitledSystemPrompt({ title = '' }: GraphNode): boolean {
  return /system|系统/i.test(title) && !/user|用户/i.test(title);
}

export function isModelInstruction(text: string): boolean {
  return INSTRUCTION.test(text);
}

/** Text without the system prompt that it starts with, which is often all of it. */
export function withoutSystemPrompt(text: string): string {
  if (!isSystemPrompt(text)) return text;
  const marker = [...text.matchAll(USER_INPUT_MARKER)].at(-1);
  const rest = marker ? text.slice(marker.index + marker[0].length).trim() : '';
  // Text with a placeholder is still part of the template.
  return /[{<]/.test(rest) ? '' : rest;
}
