const { execSync } = require("node:child_process");
const { ensureChromium } = require("./chromium");
const { ensureLibreOffice } = require("./libre-office");

/** Runs once before the browser tests. */
module.exports = function setUp() {
  ensureChromium();
  ensureLibreOffice();
  if (!process.env.SKIP_BUILD) execSync("npm run --silent build:sandbox", { stdio: "inherit" });
};
