/** Who is at the table. */
import { h } from "../core/dom.js";
import { toast } from "../core/feedback.js";
import { t } from "../core/words.js";
import { button, menuButton } from "../ui/controls.js";
import { confirmed, openDialog, openForm } from "../ui/dialogs.js";
import { textField } from "../ui/fields.js";
import { shareLink } from "./invites.js";

/** @returns {Record<string, string>} */
const roles = () => ({ gm: t("GM"), player: t("Player"), spectator: t("Spectator") });

/** GMs and players, as options for a `select`. @param {Table} table @returns {[string, string][]} */
export function seatedMembers(table) {
  return table
    .all("members")
    .filter(({ role }) => role !== "spectator")
    .map(({ id, name }) => [id, name]);
}

/** @param {Table} table */
export function openMembers(table) {
  async function renew() {
    if (
      !(await confirmed(
        t("Renew the invites?"),
        t("The old links stop working. Everyone who has joined stays."),
        t("Renew"),
      ))
    )
      return;
    await table.send("invites.renew");
    toast(t("The invites were renewed."));
  }
  openDialog(t("People"), () => [
    h(
      "ul.list",
      table.all("members").map((member) => memberRow(table, member)),
    ),
    table.presence.spectators > 0 && h("p.muted", t("Watching now: {spectators}", table.presence)),
    table.isGm && h(".row", button(t("Renew invites"), renew)),
  ]);
}

/** @param {Table} table @param {Json} member */
function memberRow(table, { id, name, role }) {
  const online = table.presence.online.includes(id);
  const mine = id === table.you.member;
  function rename() {
    const form = { name };
    openForm(
      t("Rename"),
      t("Save"),
      () => textField(t("Name"), form, "name", { required: true, autofocus: true }),
      () => table.send("member.rename", { member: id, ...form }),
    );
  }
  /** @param {string} to */
  async function changeRole(to) {
    const text = t("Only another GM or the host can make you a GM again.");
    if (!mine || (await confirmed(t("Step down as GM?"), text, t("Step down"))))
      await table.send("member.role", { member: id, role: to });
  }
  return h(
    "li.row",
    { key: id },
    h("span.dot", { class: { online } }),
    h(
      ".grow",
      h("strong", name),
      h(
        "small",
        [roles()[role], mine && t("you"), role !== "spectator" && (online ? t("here") : t("away"))]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    table.controls(id) &&
      menuButton(t("More for {name}", { name }), () => [
        { label: t("Personal link"), icon: "link", run: () => openPersonalLink(table, id) },
        { label: t("Rename"), icon: "edit", run: rename },
        ...Object.entries(roles()).map(
          ([other, label]) =>
            table.isGm &&
            other !== role && {
              label: t("Change to: {label}", { label }),
              icon: "person",
              run: () => changeRole(other),
            },
        ),
        table.isGm &&
          !mine && {
            label: t("Remove"),
            icon: "trash",
            danger: true,
            run: async () =>
              (await confirmed(
                t("Remove {name}?", { name }),
                t(
                  "Their pages close, and their seats become free. The invite that they know is replaced by a new one.",
                ),
                t("Remove"),
              )) && table.send("member.remove", { member: id }),
          },
      ]),
  );
}

/** @param {Table} table @param {string} member */
export async function openPersonalLink(table, member) {
  const { invite } = await table.post(`members/${member}/link`, {});
  openDialog(t("Personal link"), () => [
    h(
      "p.muted",
      t("It signs one more browser in as {name}, with the same seats. It works once, within seven days.", {
        name: table.memberName(member) ?? t("you"),
      }),
    ),
    shareLink({ path: `/t/${table.id}#${invite}` }),
  ]);
}
