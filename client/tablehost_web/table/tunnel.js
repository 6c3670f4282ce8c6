/** What the host is told while the tunnel is not up, and how to install its program. */
import { h } from "../core/dom.js";
import { t } from "../core/words.js";

/** @typedef {{state: "starting" | "connecting" | "up" | "missing" | "silent" | "failed", url: string | null, said: string}} Status */
/** @typedef {{system?: string, machine?: string}} Computer */

const RELEASE = "https://github.com/cloudflare/cloudflared/releases/latest";

/** @param {Computer} computer */
function howToInstall({ system, machine = "" }) {
  const chip = /arm64|aarch64/i.test(machine) ? "arm64" : "amd64";
  const [file, command] = {
    Windows: ["cloudflared-windows-amd64.msi", "winget install --id Cloudflare.cloudflared"],
    Darwin: [`cloudflared-${chip}.pkg`, "brew install cloudflared"],
  }[system ?? ""] ?? [null, null];
  const href = file ? `${RELEASE}/download/${file}` : RELEASE;
  return h(
    ".notice.stack",
    { role: "status" },
    h("strong", t("Playing online needs cloudflared, a free program from Cloudflare.")),
    h(
      "ol.install-steps",
      h("li", h("a", { href, target: "_blank", rel: "noopener" }, t("Download cloudflared"))),
      h(
        "li",
        file
          ? t("Open the downloaded file on the computer that runs Tablehost, and let it install.")
          : t("Install the .deb or .rpm package on the computer that runs Tablehost."),
      ),
      h("li", t("Come back here. Tablehost finds it by itself.")),
    ),
    command && h("p", t("Or, in a terminal:"), " ", h("code", command)),
  );
}

/** @param {Status} status @param {Computer} computer */
export function tunnelNotice({ state, said }, computer) {
  if (state === "up") return null;
  if (state === "missing") return howToInstall(computer);
  if (state === "starting" || state === "connecting")
    return h(
      "p.notice",
      { role: "status" },
      state === "starting"
        ? t("Asking Cloudflare for an address…")
        : t("Connecting. The link works in a moment…"),
    );
  return h(
    ".notice.danger.stack",
    { role: "status" },
    h(
      "p",
      state === "silent" ? t("Cloudflare does not answer.") : t("The connection to Cloudflare failed."),
      " ",
      t("Tablehost keeps trying. Check this computer's internet connection."),
    ),
    said && h("details", h("summary", t("What cloudflared said")), h("p.program-output", said)),
  );
}
