/** Links to a table, to copy or scan. */
import { component, h } from "../core/dom.js";
import { copyText } from "../core/files.js";
import { api } from "../core/http.js";
import { resource } from "../core/resource.js";
import { t } from "../core/words.js";
import { button, segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialogs.js";
import { LOOPBACK, reachPanel, watchReach } from "./reach.js";

/** At the address that held when the page was loaded. @param {About} about @param {string} path */
export const publicLink = (about, path) => (about.invite_url ?? location.origin) + path;

const linkAndCode = component((/** @type {{link: string}} */ _) => {
  const code = resource();
  return ({ link }) => {
    const { data, loading } = code(link, () => api("/api/qr", { body: { text: link } }));
    return h(
      ".stack",
      h(".qr", data && !loading && h("img", { src: data.image, alt: t("QR code of the link") })),
      h(
        ".row",
        h("input.grow", {
          readonly: true,
          value: link,
          "aria-label": t("Link"),
          onfocus: (_, input) => input.select(),
        }),
        button(t("Copy"), () => copyText(link), { icon: "copy", primary: true }),
      ),
    );
  };
});

/** A `path` gets the server's address, and follows it when it changes. A whole `link` is shown as it is. */
export const shareLink = component((/** @type {{path?: string, link?: string}} */ _, onRemove) => {
  const watch = watchReach(onRemove);
  return ({ path, link }) => {
    const reach = watch.now;
    link ??= reach && (reach.invite_url ?? location.origin) + path;
    const local = LOOPBACK.test(link ?? "");
    // A link to this computer must not pass for the one that the host is waiting for.
    const awaited = local && !reach?.invite_url && (reach?.mode ?? "computer") !== "computer";
    const choice = Boolean(reach?.modes?.length);
    return h(
      ".stack",
      h(
        ".stack.reach-choice",
        choice && h("strong", t("Who can join")),
        reachPanel(watch),
        local &&
          !choice &&
          h("p.notice", t("This link works on this computer only. The host can let others in.")),
      ),
      link ? !awaited && linkAndCode({ link }) : !watch.error && h(".qr"),
    );
  };
});

/** It follows a renewal. @param {Table} table */
export const inviteTo = (table) => inviteDialog(table.id, () => table.live?.table.invites);

/** @param {About} about @param {string} table @param {Json} invites */
export const openInvites = (about, table, invites) => inviteDialog(table, () => invites);

/** @param {string} table @param {() => Json | undefined} current */
function inviteDialog(table, current) {
  let chosen = "player";
  /** @type {Record<string, [string, string]>} */
  const kinds = {
    player: [t("Player"), t("Players pick a seat and act for it. They never receive the GM's secrets.")],
    spectator: [t("Spectator"), t("Spectators see what the players see, and cannot act.")],
    gm: [t("GM"), t("Whoever opens this link sees every secret and can change everything.")],
    tv: [
      t("TV"),
      t("For a screen in the room: the map, the turn order, and the newest roll and handout in large type."),
    ],
    overlay: [
      t("Stream"),
      t("A transparent page for a browser source in streaming software. It shows what spectators see."),
    ],
  };
  /** @param {Json} invites */
  const draw = (invites) => [
    segmented(
      t("Invite as"),
      Object.entries(kinds).map(([kind, [label]]) => [kind, label]),
      chosen,
      (kind) => void (chosen = kind),
    ),
    h("p.muted", kinds[chosen][1]),
    shareLink({
      path: invites[chosen] ? `/t/${table}#${invites[chosen]}` : `/t/${table}/${chosen}#${invites.spectator}`,
    }),
  ];
  openDialog(t("Invite"), () => {
    const invites = current();
    return invites ? draw(invites) : h("p", t("Only a GM can do that."));
  });
}
