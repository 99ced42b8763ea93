export const SESSION = ['<session>', "the session's id"] as const;
export const JSON_OUTPUT = ['--json', "print the API's reply as JSON"] as const;
export const REFERENCE = "an index, 'latest', 'label:final' or words from a prompt";
