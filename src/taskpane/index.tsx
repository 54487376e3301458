import { createRoot } from "react-dom/client";
import { prepareJobs } from "../worker/client";
import { App } from "./app";
import "./pane.css";

prepareJobs();

function render() {
  createRoot(document.getElementById("root") as HTMLElement).render(<App />);
}

// When the scripts come from the cache, Office.js can be ready before the page has a body.
void Office.onReady(() =>
  document.readyState === "loading" ? document.addEventListener("DOMContentLoaded", render) : render(),
);
