const path = require("node:path");
const CopyPlugin = require("copy-webpack-plugin");
const HtmlPlugin = require("html-webpack-plugin");
const MinimizerPlugin = require("minimizer-webpack-plugin");
const webpack = require("webpack");
const metadata = require("./src/functions/metadata");

const fromRoot = (...parts) => path.join(__dirname, ...parts);

const swc = {
  loader: "swc-loader",
  options: { jsc: { target: "es2022", transform: { react: { runtime: "automatic" } } } },
};

/** In place of the copies that @stdlib has of these functions. They are slower, and would add 6 KB to the first download. */
const builtInMath = Object.fromEntries(
  ["abs", "ceil", "cos", "exp", "floor", "ln", "log1p", "max", "min", "pow", "sin", "sqrt", "trunc"].map((name) => [
    `@stdlib/math-base-special-${name}`,
    `var Math.${name === "ln" ? "log" : name}`,
  ]),
);

const withoutDescriptions = (json) => JSON.parse(json, (key, value) => (key === "description" ? undefined : value));

/** A target is built into dist/NAME, and on its own by `webpack --config-name NAME`. */
function target(name, { output, rules = [], ...settings }) {
  return {
    name,
    context: __dirname,
    mode: "production",
    devtool: false,
    output: { path: fromRoot("dist", name), clean: true, ...output },
    resolve: { extensions: [".ts", ".tsx", "..."] },
    module: {
      parser: { javascript: { worker: ["keepScript() from ./keep-script"] } },
      rules: [{ test: /\.tsx?$/, use: swc }, { test: /\.css$/, use: ["style-loader", "css-loader"] }, ...rules],
    },
    optimization: { minimize: false },
    cache: { type: "filesystem", cacheDirectory: fromRoot(".cache"), buildDependencies: { config: [__filename] } },
    performance: false,
    stats: "minimal",
    ...settings,
  };
}

/** Writes the declarations of an entry, and of the modules it imports, beside its bundle. */
function declarationsOf(entry) {
  return (compiler) =>
    compiler.hooks.afterEmit.tap("declarations", () => {
      const ts = require("typescript");
      const { options } = ts.convertCompilerOptionsFromJson(require("./tsconfig.json").compilerOptions, __dirname);
      const emit = { declaration: true, emitDeclarationOnly: true, noCheck: true, types: [] };
      const folders = { rootDir: fromRoot("src"), outDir: compiler.outputPath };
      ts.createProgram([fromRoot(entry)], { ...options, ...emit, ...folders }).emit();
    });
}

module.exports = [
  target("addin", {
    entry: { functions: "./src/functions/index.ts" },
    externals: builtInMath,
    // Excel may keep functions.js for a day; the hash keeps it from meeting chunks of another build.
    output: { chunkFilename: "[name].[contenthash:8].js" },
    rules: [
      // A module that two chunks share keeps all its exports, and each call to it goes through a getter. In a layer,
      // the worker and the quick formulas each get a copy of their own. Refusal must stay one class, for `instanceof`.
      { test: fromRoot("src/worker/worker.ts"), layer: "worker" },
      { test: /bayes-factor-functions\.ts$/, issuer: fromRoot("src/worker/formulas.ts"), layer: "formulas" },
      { test: fromRoot("src/design/refusal.ts"), layer: "shared" },
      // Excel reads the descriptions from functions.json.
      { test: /declarations\.json$/, parser: { parse: withoutDescriptions } },
    ],
    // The worker runs from a copy in memory, so it must be one file.
    optimization: { splitChunks: false, minimizer: [new MinimizerPlugin({ minify: MinimizerPlugin.swcMinify })] },
    plugins: [
      new HtmlPlugin({
        filename: "taskpane.html",
        template: "src/functions/page.html",
        hash: true,
        minify: false,
        // Office.js can call a function before a deferred script has registered it (office-js issue 4769).
        scriptLoading: "blocking",
        inject: "head",
      }),
      new HtmlPlugin({ template: "src/functions/help.ejs", templateParameters: metadata, inject: false }),
      new HtmlPlugin({
        filename: "functions.json",
        templateContent: JSON.stringify(metadata),
        inject: false,
        minify: false,
      }),
      new CopyPlugin({ patterns: ["manifest.xml", { from: "assets", to: "assets" }] }),
    ],
  }),
  target("package", {
    target: "node20",
    entry: { index: "./src/index.ts" },
    externals: builtInMath,
    output: { library: { type: "commonjs-static" } },
    plugins: [declarationsOf("src/index.ts")],
  }),
  target("cli", {
    target: "node20",
    entry: { index: "./src/cli/index.ts" },
    externals: { "office-addin-dev-certs": "commonjs office-addin-dev-certs" },
    plugins: [new webpack.BannerPlugin({ banner: "#!/usr/bin/env node", raw: true, entryOnly: true })],
  }),
  // Univer is large and only ever served on loopback, so nothing is spent on making it smaller.
  target("sandbox", {
    mode: "none",
    entry: { sandbox: "./src/sandbox/main.ts" },
    optimization: { nodeEnv: "production" },
    plugins: [new HtmlPlugin({ template: "src/sandbox/index.html" })],
  }),
  target("sandbox-server", {
    target: "node20",
    entry: { server: "./src/sandbox/server.ts", start: "./src/sandbox/start.ts" },
    output: { library: { type: "commonjs-static" } },
    externals: { open: "import open" },
  }),
];
