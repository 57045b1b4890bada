import "./styles/base.css";
import "./styles/frame.css";
import "./styles/forms.css";
import "./styles/answers.css";
import "./styles/start.css";
import "./styles/table.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./App";
import { stage, startLive } from "./state/live";
import { startScenario } from "./state/scenario";
import { screen } from "./state/view";

const root = document.getElementById("app");
if (root) render(<App />, root);
startLive();
void startScenario();

// Keeping the site for offline use waits for the first answer. Without a service worker, the page still works online.
effect(function () {
  if (stage.value === "stale" && screen.value === "workbench") return;
  this.dispose();
  navigator.serviceWorker?.register("offline.js").catch(() => {});
});
