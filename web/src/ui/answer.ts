import { useEffect, useRef, useState } from "preact/hooks";
import { type Problem, problemOf } from "../backend/transport";

export interface Answer<T> {
  /** The last good answer, which is out of date while busy or after a problem. */
  value?: T;
  problem?: Problem;
  busy: boolean;
}

/** Asks again whenever the key changes, and drops the question before, so that a slow answer never lands late. */
export function useAnswer<T>(key: string | undefined, ask: (signal: AbortSignal) => Promise<T>, delay = 0): Answer<T> {
  const [last, setLast] = useState<{ key?: string; value?: T; problem?: Problem }>({});
  const latest = useRef({ key, ask, delay });
  latest.current = { key, ask, delay };
  useEffect(() => {
    if (key === undefined) return;
    const { ask, delay } = latest.current;
    const controller = new AbortController();
    const wanted = () => !controller.signal.aborted && latest.current.key === key;
    const timer = setTimeout(async () => {
      try {
        const value = await ask(controller.signal);
        if (wanted()) setLast({ key, value });
      } catch (error) {
        if (wanted()) setLast(({ value }) => ({ key, value, problem: problemOf(error) }));
      }
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);
  const busy = key !== undefined && key !== last.key;
  return { value: last.value, problem: key === last.key ? last.problem : undefined, busy };
}
