import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const DEVELOPMENT_ADDRESS = "https://localhost:3000/";

/** The built manifest, pointed at the folder `address` from which the add-in is served. */
export function manifestFor(addInFolder: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (url?.protocol !== "https:" || url.href !== url.origin + url.pathname) {
    throw new Error(`"${address}" is not a plain HTTPS address, such as https://example.org/bayes-anova/.`);
  }
  const base = url.href.replace(/\/?$/, "/").replaceAll("&", "&amp;");
  return readFileSync(join(addInFolder, "manifest.xml"), "utf8").replaceAll(DEVELOPMENT_ADDRESS, () => base);
}

/** Copies the add-in into `siteFolder`, which must be new, empty or an earlier site. */
export function writeSite(addInFolder: string, address: string, siteFolder: string): void {
  const manifest = manifestFor(addInFolder, address);
  const manifestPath = join(siteFolder, "manifest.xml");
  const idOf = (xml: string) => /<Id>(.*)<\/Id>/.exec(xml)?.[1];
  const isEarlierSite = existsSync(manifestPath) && idOf(readFileSync(manifestPath, "utf8")) === idOf(manifest);
  if (existsSync(siteFolder) && readdirSync(siteFolder).length > 0 && !isEarlierSite) {
    throw new Error(`${siteFolder} holds other files. Name a new or empty folder.`);
  }
  cpSync(addInFolder, siteFolder, { recursive: true });
  writeFileSync(manifestPath, manifest);
}
