/** Inviting an opponent. The table's invites are the GM's secret, so a player passes on the one they came by. */
import { Refusal } from "../../core/feedback.js";
import { recall } from "../../core/storage.js";
import { openDialog } from "../../ui/dialogs.js";
import { inviteTo, shareLink } from "../../table/invites.js";

/** @param {Table} table */
const cameBy = (table) => recall(`invite.${table.id}`, "");

/** @param {Table} table */
export const mayInvite = (table) => table.isGm || (table.plays && cameBy(table) !== "");

/** @param {Table} table */
export async function invite(table) {
  if (table.isGm) return inviteTo(table);
  await table.post("door", { invite: cameBy(table) }).catch((refusal) => {
    if (refusal.code !== "bad_invite") throw refusal;
    throw new Refusal(
      "bad_invite",
      "The link you joined by no longer works. Ask the GM to send the new one.",
    );
  });
  const path = `/t/${table.id}#${cameBy(table)}`;
  openDialog("Invite a player", () => shareLink({ path }));
}
