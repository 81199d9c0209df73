// Remembers the fingerprint that a game showed before it ended, for the replay to check against.

const KEY = "spadework.commitments";
const KEPT = 50;

function stored() {
  try {
    return new Map(JSON.parse(localStorage.getItem(KEY)));
  } catch {
    return new Map();
  }
}

export const rememberedCommitment = (gameId) => stored().get(gameId) ?? null;

export function rememberCommitment(view) {
  const known = stored();
  if (view.status === "finished" || known.has(view.id)) return;
  try {
    localStorage.setItem(KEY, JSON.stringify([...known.set(view.id, view.commitment)].slice(-KEPT)));
  } catch {
    // Storage is off or full. The check then says that it has nothing to compare with.
  }
}
