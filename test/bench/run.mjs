// Prints the tables of docs/performance.md. Arguments choose parts: peers, scaling, browser.
import { cpus } from "node:os";
import { benchBrowser } from "./browser.mjs";
import { benchPeers } from "./peers.mjs";
import { benchScaling } from "./scaling.mjs";

const parts = { peers: benchPeers, scaling: benchScaling, browser: benchBrowser };
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
