// A page that lies behind the editor's window has its timers slowed to one a minute. A worker's
// timers keep their pace.

const TICK_MS = 200;
const SCRIPT = `setInterval(() => postMessage(0), ${TICK_MS});`;

let worker: Worker | undefined;

/** Gives the function that ends the calls. */
export function onEachTick(call: () => void) {
  worker ??= new Worker(URL.createObjectURL(new Blob([SCRIPT])));
  worker.addEventListener("message", call);
  return () => worker?.removeEventListener("message", call);
}
