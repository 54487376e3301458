import { prepareFormulas } from "../worker/formulas";
import { FUNCTIONS } from "../worksheet/declarations";
import { customFunction } from "./custom-function";

for (const declaration of FUNCTIONS) CustomFunctions.associate(declaration.name, customFunction(declaration));

// Office.js reports an error unless this is called soon after it loads.
void Office.onReady();

// The worker's script is fetched now, while the server still has this version.
prepareFormulas();

// The pane shares this page, but formulas do not wait for it.
void import(/* webpackChunkName: "taskpane" */ "../taskpane");
