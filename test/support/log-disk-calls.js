// Preloaded into a service and its threads: appends each fsync and rename to DISK_CALLS_LOG.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const paths = new Map();
const log = (call, path) => fs.appendFileSync(process.env.DISK_CALLS_LOG, `${call} ${path}\n`);
const { openSync, fsyncSync, rename: renameThen } = fs;
const { open, rename } = fs.promises;

fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  paths.set(descriptor, path);
  return descriptor;
};
fs.fsyncSync = (descriptor) => {
  fsyncSync(descriptor);
  log('fsync', paths.get(descriptor));
};
fs.promises.open = async (path, ...rest) => {
  const file = await open(path, ...rest);
  const sync = file.sync.bind(file);
  return Object.assign(file, { sync: () => sync().then(() => log('fsync', path)) });
};
fs.promises.rename = (from, to) => rename(from, to).then(() => log('rename', to));
fs.rename = (from, to, done) =>
  renameThen(from, to, (error) => {
    if (!error) log('rename', to);
    done(error);
  });
syncBuiltinESMExports();
