import type { Calls, Problem } from "../../generated/types";

export type * from "../../generated/types";

export type CallName = Exclude<keyof Calls, "problem">;
export type Takes<K extends CallName> = Calls[K]["takes"];
export type Gives<K extends CallName> = Calls[K]["gives"];

/** The first answer waits only for the core. The whole engine can also answer questions, draw charts and import. */
export type Build = "core" | "whole";

/** A worker's place among those that share a call. */
export type Membership = { team: string; place: number; size: number };

export type ToWorker = { build: Build; module: WebAssembly.Module } | ({ name: CallName; takes: unknown } & Membership);
export type FromWorker =
  | { done: number }
  | { letter: string }
  | { gives: unknown }
  | { problem: Problem }
  | { panic: string }
  | { crash: string };
