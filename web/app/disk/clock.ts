// A page that lies behind the editor's window has its timers slowed to one a minute. A worker's
// timers keep their pace.

const TICK_MS = 200;

let worker: Worker | undefined;

/** Gives the function that ends the calls. */
export function onEachTick(call: () => void) {
  const script = new Blob([`setInterval(() => postMessage(0), ${TICK_MS});`]);
  worker ??= new Worker(URL.createObjectURL(script));
  worker.addEventListener("message", call);
  return () => worker?.removeEventListener("message", call);
}
