const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const path = require("node:path");

/** The first of the names that is on the PATH, or else the first of the places that exists. */
function findProgram(names, places = []) {
  const folders = process.env.PATH.split(path.delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [...onPath, ...places].find((file) => existsSync(file));
}

/** Returns whether it worked. */
function installDebianPackages(packages) {
  if (!findProgram(["apt-get"])) return false;
  console.log(`\nThe tests need ${packages.join(", ")}. Installing with apt-get.`);
  const asRoot = process.getuid() === 0 ? [] : ["sudo"];
  const aptGet = (...args) => {
    const [command, ...rest] = [...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", ...args];
    return spawnSync(command, rest, { stdio: ["inherit", "ignore", "inherit"] }).status === 0;
  };
  aptGet("update");
  return aptGet("install", "-y", "--no-install-recommends", ...packages);
}

module.exports = { findProgram, installDebianPackages };
