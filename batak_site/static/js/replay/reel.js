// The frames of a match, a deal at a time, and where each step leads. A place is [deal, move].

const script = JSON.parse(document.getElementById("script").textContent);
const loaded = new Map([[script.deal, script.frames]]);
const loading = new Map();

export const start = [script.deal, script.move];
export const lastMove = (deal) => script.lengths[deal - 1];
export const framesOf = (deal) => loaded.get(deal);

/** Resolves to whether the deal's frames are here. After a failure, the next call asks again. */
export async function load(deal) {
  if (loaded.has(deal) || lastMove(deal) === undefined) return loaded.has(deal);
  if (!loading.has(deal)) loading.set(deal, fetchDeal(deal).finally(() => loading.delete(deal)));
  return loading.get(deal);
}

async function fetchDeal(deal) {
  try {
    const response = await fetch(`?deal=${deal}&format=json`, { signal: AbortSignal.timeout?.(8000) });
    if (response.ok) loaded.set(deal, await response.json());
    return response.ok;
  } catch {
    return false;
  }
}

/** By the name of each step, from a place whose deal is loaded. */
export function stepsFrom([deal, move]) {
  const landmarks = framesOf(deal).frames.flatMap((frame, at) => (frame.landmark ? [at] : []));
  const behind = deal > 1 ? [deal - 1, lastMove(deal - 1)] : [deal, 0];
  const ahead = deal < script.lengths.length ? [deal + 1, 0] : [deal, lastMove(deal)];
  const first = move === 0;
  const last = move === lastMove(deal);
  return {
    start: [deal, 0],
    previous_deal: [first ? behind[0] : deal, 0],
    previous_trick: first ? behind : [deal, Math.max(...landmarks.filter((at) => at < move))],
    previous: first ? behind : [deal, move - 1],
    next: last ? ahead : [deal, move + 1],
    next_trick: last ? ahead : [deal, landmarks.find((at) => at > move)],
    next_deal: ahead,
    end: [deal, lastMove(deal)],
  };
}
