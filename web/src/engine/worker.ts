import * as core from "../../generated/core";
import * as whole from "../../generated/whole";
import type { FromWorker, ToWorker } from "./types";

const say = (message: FromWorker) => self.postMessage(message);
let call = core.call;

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) {
      const engine = { core, whole }[data.build];
      engine.initSync({ module: data.module });
      call = engine.call;
    } else say(JSON.parse(call(data.name, JSON.stringify(data.takes))));
  } catch (cause) {
    say({ crash: String(cause) });
  }
};

// The engine calls this as it works.
Object.assign(self, { tellPage: (news: string) => say(JSON.parse(news)) });
