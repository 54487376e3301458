import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { serve } from "./serve";
import { writeSite } from "./site";

const USAGE = `Usage:
  bayes-anova-excel [--port 3000] [--cert FILE --key FILE]
      Serve the add-in on this machine over HTTPS. Without --cert, Microsoft's
      development certificate is used, and installed first if need be.
  bayes-anova-excel site ADDRESS [FOLDER]
      Write a static site, with its manifest, for an HTTPS address. FOLDER is dist/site by default.`;

const addInFolder = join(__dirname, "../addin");

async function certificate(cert?: string, key?: string) {
  if (cert && key) return { cert: readFileSync(cert), key: readFileSync(key) };
  if (cert || key) throw new Error("Give --cert and --key together.");
  const { getHttpsServerOptions } = await import("office-addin-dev-certs");
  return getHttpsServerOptions();
}

async function main(): Promise<string> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: "string", default: "3000" },
      cert: { type: "string" },
      key: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  const [command, address, siteFolder = "dist/site"] = positionals;
  if (values.help) return USAGE;
  if (command === "site" && address) {
    writeSite(addInFolder, address, siteFolder);
    return `Publish the files in ${resolve(siteFolder)} at ${address}\nManifest: ${resolve(siteFolder, "manifest.xml")}`;
  }
  if (command) throw new Error(USAGE);
  if (!/^\d+$/.test(values.port)) throw new Error(`--port must be a number, not "${values.port}".`);
  const served = await serve(addInFolder, Number(values.port), await certificate(values.cert, values.key));
  return `Serving the add-in at ${served} (Ctrl+C stops it)\nManifest: ${served}manifest.xml`;
}

main().then(console.log, (error: NodeJS.ErrnoException) => {
  console.error(error.code === "EADDRINUSE" ? "That port is in use. Choose another with --port." : error.message);
  process.exitCode = 1;
});
