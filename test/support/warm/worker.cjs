// Loads the worker's entry anew for each run, since that holds the run's policy. What it imports stays loaded.
const { pathToFileURL } = require("node:url");

const entry = pathToFileURL(require.resolve("../../../dist/harness/workers/worker.js"));
// Each load adds its listeners.
process.setMaxListeners(0);

module.exports = async ({ run, call }) => (await import(`${entry}?${run}`)).default(call);
