import { signal } from "@preact/signals";
import type { Lang } from "../engine/types.ts";

export const language = signal<Lang>(document.documentElement.lang === "ko" ? "ko" : "en");

/** Whatever reads these words is drawn again when the language changes. */
export function inPageLanguage<Words extends object>(english: Words, korean: Words): Words {
  const current = () => (language.value === "ko" ? korean : english);
  return new Proxy(english, { get: (_, name) => Reflect.get(current(), name) });
}
