import { API } from '../../common/http/api-path.js';

export const KEYS_PATH = `${API}/keys`;
