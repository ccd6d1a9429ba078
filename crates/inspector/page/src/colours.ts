// The colours that the view and the panels share.

export const COLOURS = {
  accent: "#ffc247",
  good: "#5fdca0",
  bad: "#ff6b6b",
  path: "#5cd6ff",
  memory: "#ff9de2",
  scene: "#b9a0ff",
  trigger: "#ff9f45",
  ink: "#f2f5f9",
  shade: "#0e1219",
  navmesh: "#27c4d8",
  calm: "#ffe9a8",
  idle: "#97a1b0",
  clip: "#c86bd8",
};

export const LINK_COLOURS = { drop: "#ff9f45", climb: "#5fdca0", jump: "#ffe066", vault: "#ffe066" };

const FACTIONS: Record<string, string> = {
  player: "#f5f7fa",
  player_ally: "#3fa7ff",
  human_passive: "#62d0c9",
  human_military: "#6fb844",
  alien_monster: "#f0643c",
  alien_military: "#c15cf0",
  none: "#c9b38a",
};
const OTHERS = ["#e5484d", "#f0a32f", "#35b889", "#4d8df7", "#a772f2", "#ec6fb0", "#a9c23f", "#2fb9d6"];

export function factionColour(faction: string): string {
  const hash = [...faction].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 7);
  return (Object.hasOwn(FACTIONS, faction) ? FACTIONS[faction] : OTHERS[hash % OTHERS.length]) ?? COLOURS.ink;
}
