import { createRoot } from "react-dom/client";
import { App } from "./app";
import "./pane.css";

void Office.onReady(() => createRoot(document.getElementById("root") as HTMLElement).render(<App />));
