import { request } from "./api.js";
import { byId, counted, element, number } from "./dom.js";

export function openExport() {
  byId("export-report").replaceChildren();
  byId("export").showModal();
}

async function download(event) {
  event.preventDefault();
  const report = byId("export-report");
  report.textContent = "Writing…";
  byId("download").disabled = true;
  try {
    const choice = { format: byId("format").value, unreviewed: byId("unreviewed").checked };
    const { file, url, written, leftOut } = await request("exports", "POST", choice);
    element("a", { href: url, download: file }).click();
    report.replaceChildren(element("strong", {}, `${file} has ${counted(written, "row")}.`), ...byReason(leftOut));
  } catch (error) {
    report.textContent = error.message;
  } finally {
    byId("download").disabled = false;
    byId("download").focus();
  }
}

function byReason(leftOut) {
  return [...Map.groupBy(leftOut, ([, , reason]) => reason)].map(([reason, rows]) =>
    element(
      "details",
      {},
      element("summary", {}, `${number(rows.length)} left out: ${reason}`),
      element("p", {}, rows.map(([, name]) => name).join("\n")),
    ),
  );
}

byId("export-form").addEventListener("submit", download);
byId("close-export").addEventListener("click", () => byId("export").close());
