import type { AddressInfo } from "node:net";
import { startSandboxServer } from "./server";

const USUAL_PORT = 3100;

async function main() {
  const { PORT, BROWSER } = process.env;
  const server = await (PORT
    ? startSandboxServer(Number(PORT))
    : startSandboxServer(USUAL_PORT).catch(() => startSandboxServer(0)));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`The sandbox is at ${address} (Ctrl+C stops it)`);
  if (BROWSER === "none") return;
  const { default: open } = await import("open");
  await open(address).catch(() => console.log("Open that address in a browser."));
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
