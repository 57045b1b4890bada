import * as core from "../../generated/core";
import * as whole from "../../generated/whole";
import type { FromWorker, ToWorker } from "./types";

const send = (message: FromWorker) => self.postMessage(message);
let call = core.call;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      const engine = { core, whole }[data.build];
      engine.initSync({ module: data.module });
      call = engine.call;
    } else {
      // The engine calls these as it works.
      Object.assign(self, {
        send_to_page: (json: string) => send(JSON.parse(json)),
        receive_from_peer: inbox(data.team),
      });
      send(JSON.parse(call(data.name, JSON.stringify(data.takes), data.place, data.size)));
    }
  } catch (cause) {
    send({ crash: String(cause) });
  }
};

/**
 * Waits for a peer's next letter. In the middle of a call a worker gets no messages, and a static host allows no shared
 * memory, so it blocks on a request that the service worker answers from the page. Nothing goes to the network.
 */
function inbox(team: string) {
  const boxes: { fetched: number; unread: string[] }[] = [];
  return (from: number) => {
    boxes[from] ??= { fetched: 0, unread: [] };
    const box = boxes[from];
    while (box.unread.length === 0) {
      const request = new XMLHttpRequest();
      request.open("GET", `letters?team=${team}&from=${from}&after=${box.fetched}`, false);
      request.send();
      box.unread = JSON.parse(request.responseText);
      box.fetched += box.unread.length;
    }
    return box.unread.shift();
  };
}
