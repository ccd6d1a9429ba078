// Joins the socket, the store, the view and the panels.

import { render } from "preact";
import "./style.css";
import { Store } from "./store";
import { App } from "./ui/app";
import { Stage } from "./view/stage";

/** The panels follow the world this often, and the user at once. */
const PANEL_MILLISECONDS = 100;

const store = new Store();
let shown = -1;

function showPanels(): void {
  if (shown === store.version) return;
  shown = store.version;
  document.title = store.level ? `${store.level.title} - Denizen` : "Denizen";
  render(<App store={store} />, document.body);
}

showPanels();
store.onChoice = () => queueMicrotask(showPanels);
setInterval(() => {
  store.watchClock(performance.now());
  showPanels();
}, PANEL_MILLISECONDS);

const stage = new Stage(store, document.querySelector(".view") ?? document.body);
store.connection.open({
  opened() {
    store.greet();
    stage.askForFrame();
  },
  closed: () => store.set({ isConnected: false }),
  received(message, numbers) {
    store.receive(message);
    stage.receive(message, numbers);
  },
});
