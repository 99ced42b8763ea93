import { API } from '../../http/api-path.js';

export const KEYS_PATH = `${API}/keys`;
