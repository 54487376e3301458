import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist"] },
  js.configs.recommended,
  { files: ["src/**/*.{ts,tsx}"], extends: [typescript.configs.strict] },
  { files: ["test/**"], languageOptions: { globals: { ...globals.jest, ...globals.node, ...globals.browser } } },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
);
