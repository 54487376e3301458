const { readFileSync } = require("node:fs");
const path = require("node:path");
const { DOMParser, onErrorStopParsing } = require("@xmldom/xmldom");

const root = path.join(__dirname, "..");
const source = readFileSync(path.join(root, "manifest.xml"), "utf8");
const manifest = new DOMParser({ onError: onErrorStopParsing }).parseFromString(source, "text/xml");

const all = (tag, parent = manifest) => [...parent.getElementsByTagNameNS("*", tag)];
const one = (tag, parent) => all(tag, parent)[0];
const childrenOf = (element) => [...element.childNodes].filter(({ localName }) => localName);
const childNames = (element) => childrenOf(element).map(({ localName }) => localName);
const valueOf = (element) => element.getAttribute("DefaultValue");
const resources = new Map(
  all("*", one("Resources"))
    .filter((element) => element.hasAttribute("id"))
    .map((element) => [element.getAttribute("id"), valueOf(element)]),
);

function sizeOfIcon(url) {
  const png = readFileSync(path.join(root, new URL(url).pathname));
  return [png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];
}

test("has the required elements, in the schema's order", () => {
  expect(childNames(manifest.documentElement).join(" ")).toBe(
    "Id Version ProviderName DefaultLocale DisplayName Description IconUrl HighResolutionIconUrl SupportUrl " +
      "Hosts Requirements DefaultSettings Permissions VersionOverrides",
  );
  expect(childNames(one("Resources"))).toEqual(["Images", "Urls", "ShortStrings", "LongStrings"]);
  expect(one("Id").textContent).toMatch(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/);
  expect(one("Version").textContent).toMatch(/^[1-9]\d*(\.\d+){3}$/);
  expect(one("Permissions").textContent).toBe("ReadWriteDocument");
});

test("asks for the shared runtime, and for nothing above ExcelApi 1.14", () => {
  const sets = Object.fromEntries(all("Set").map((set) => [set.getAttribute("Name"), set.getAttribute("MinVersion")]));
  expect(sets).toEqual({ SharedRuntime: "1.1", ExcelApi: expect.stringMatching(/^1\.(\d|1[0-4])$/) });
});

test("the functions, the commands and the pane share one long-lived page", () => {
  expect(childNames(one("Host", one("VersionOverrides")))).toEqual(["Runtimes", "AllFormFactors", "DesktopFormFactor"]);
  expect(one("Runtime").getAttribute("lifetime")).toBe("long");
  const users = [one("FunctionFile"), one("SourceLocation", one("Page")), one("SourceLocation", one("Action"))];
  const page = one("Runtime").getAttribute("resid");
  expect(users.map((element) => element.getAttribute("resid"))).toEqual([page, page, page]);
  expect(valueOf(one("SourceLocation", one("DefaultSettings")))).toBe(resources.get(page));
  expect(all("TaskpaneId")).toEqual([]);
});

test("has no namespace, not even an empty one", () => {
  expect(source).not.toMatch(/namespace/i);
});

test("every resource is defined, used, and short enough", () => {
  const used = all("*").flatMap((element) => element.getAttribute("resid") || []);
  expect(new Set(used)).toEqual(new Set(resources.keys()));
  for (const id of used) expect(id.length).toBeLessThanOrEqual(32);
  for (const short of [one("DisplayName"), ...childrenOf(one("ShortStrings"))])
    expect(valueOf(short)).toMatch(/^.{1,125}$/);
  for (const long of [one("Description"), ...childrenOf(one("LongStrings"))])
    expect(valueOf(long)).toMatch(/^.{1,250}$/);
});

test("every address is HTTPS, on the one origin that publishing replaces", () => {
  const addresses = source.match(/(?<=DefaultValue=")\w+:\/\/[^"]*/g);
  expect(new Set(addresses.map((address) => new URL(address).origin))).toEqual(new Set(["https://localhost:3000"]));
});

test("the icons exist at the sizes that Office asks for", () => {
  expect(sizeOfIcon(valueOf(one("IconUrl")))).toEqual(["PNG", 32, 32]);
  expect(sizeOfIcon(valueOf(one("HighResolutionIconUrl")))).toEqual(["PNG", 64, 64]);
  for (const icon of all("Icon")) {
    const images = childrenOf(icon).map((image) => [
      Number(image.getAttribute("size")),
      sizeOfIcon(resources.get(image.getAttribute("resid"))),
    ]);
    expect(images).toEqual([16, 32, 80].map((size) => [size, ["PNG", size, size]]));
  }
});
