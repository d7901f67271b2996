// Runs the Go service as WebAssembly. The page stops it by ending the Worker.

import type { Call, Reply } from "../backend/transport";

declare const self: DedicatedWorkerGlobalScope;
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare function pipsHandle(method: string, url: string, body: string): Reply;

importScripts("wasm_exec.js");

async function start(module: WebAssembly.Module): Promise<void> {
  const go = new Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

let started: Promise<void> | undefined;

self.onmessage = async ({ data }: MessageEvent<{ module: WebAssembly.Module; call: Call }>) => {
  try {
    started ??= start(data.module);
    await started;
    self.postMessage(pipsHandle(data.call.method, data.call.url, data.call.body));
  } catch {
    self.postMessage(null);
  }
};
