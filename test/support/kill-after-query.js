// Preloaded into a service: kills it as soon as the database has run a statement that holds the
// text KILL_AFTER for the KILL_AT_COUNTth time.
import pg from 'pg';

const { KILL_AFTER, KILL_AT_COUNT } = process.env;
const { query } = pg.Client.prototype;
let count = 0;

pg.Client.prototype.query = function (statement, ...rest) {
  const result = query.call(this, statement, ...rest);
  if ((statement.text ?? statement).includes(KILL_AFTER) && ++count === Number(KILL_AT_COUNT)) {
    return result.then(() => process.kill(process.pid, 'SIGKILL'));
  }
  return result;
};
