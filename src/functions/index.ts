import { customFunction } from "./custom-function";
import metadata from "./functions.json";

for (const entry of metadata.functions) CustomFunctions.associate(entry.id, customFunction(entry));

// Office.js reports an error unless this is called soon after it loads.
void Office.onReady();

// The pane shares this page, but formulas do not wait for it.
void import(/* webpackChunkName: "taskpane" */ "../taskpane");
