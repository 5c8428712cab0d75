// Usage: node validate.js VALIDATOR_FOLDER FILE.glb. Prints the validator's errors as JSON.
const [folder, file] = process.argv.slice(2);
const bytes = new Uint8Array(require("fs").readFileSync(file));

require(folder)
  .validateBytes(bytes, { maxIssues: 0 })
  .then(({ issues }) => issues.messages.filter(({ severity }) => severity === 0))
  .then((errors) => console.log(JSON.stringify(errors.slice(0, 20))));
