// Each evaluation is a module beside this one. It prints its table and says whether its gate holds.
const EVALUATIONS = {
  resolution: '<cases.json>',
  imports: '<folder>',
  pictures: '<folder>',
  split: '<sessions.json>',
};

const [name, path] = process.argv.slice(2);
if (!Object.hasOwn(EVALUATIONS, name) || !path) {
  for (const [known, argument] of Object.entries(EVALUATIONS)) {
    console.error(`Usage: npm run eval -- ${known} ${argument}`);
  }
  process.exit(2);
}

const { evaluate } = await import(`./${name}.js`);
process.exitCode = (await evaluate(path)) ? 0 : 1;
