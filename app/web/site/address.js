// The page's address: the flags in it, and the room that a reload should lead to.

/** The flags that say nothing of which room the player is in. */
const LASTING = /^(name|quality|autopilot|json|log|labels|network|relay|region|direct|peer|lag|loss)(=|$)/;
const INVITE = /^(bankshot|join=|bshare|share=)/i;
const CONTROLLER = /^controller=/;

/** The page's address, less any query and fragment. */
export function address() {
  return location.origin + location.pathname;
}

/** The fragment as flags: `#practice&bots=5` is `--practice --bots=5`. A ticket or a share code needs no name. */
export function addressFlags() {
  return [...new URLSearchParams(location.hash.slice(1))].map(([name, value]) => {
    if (/^bankshot/i.test(name)) return `--join=${name}`;
    if (/^bshare/i.test(name)) return `--share=${name}`;
    return value === "" ? `--${name}` : `--${name}=${value}`;
  });
}

function parts() {
  return location.hash.slice(1).split("&").filter(Boolean);
}

/** @param {string[]} flags */
function replace(flags) {
  history.replaceState(null, "", address() + location.search + (flags.length > 0 ? `#${flags.join("&")}` : ""));
}

export function showMenus() {
  replace(parts().filter((flag) => LASTING.test(flag)));
}

/** @param {string | undefined} ticket A room that would end with the page has none worth keeping. */
export function showRoom(ticket) {
  if (ticket === undefined) replace(parts().filter((flag) => !INVITE.test(flag)));
  else replace([ticket, ...parts().filter((flag) => LASTING.test(flag) || CONTROLLER.test(flag))]);
}
