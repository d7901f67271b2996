import assert from "node:assert/strict";
import { inflateSync } from "node:zlib";
import { type App, linkTo } from "./support/app";
import type { Flow } from "./support/browser";
import { becomes, shows } from "./support/expect";

const mine = '# Mine\noutput("Mine", d10)';
const theirs = '# Theirs\noutput("Theirs", d4)';

const picker = (app: App) => app.page.getByRole("combobox", { name: "Draft" });
const titles = (app: App) => picker(app).locator("option").allTextContents();
const shared = (app: App) => inflateSync(Buffer.from(app.fragment().split("&s=")[1] ?? "", "base64url")).toString();

export function draftFlows(flow: Flow): void {
  flow("Drafts: one survives a reload, a link, a recipe, a file and New", async (app) => {
    await app.open("#/playground");
    await app.write(mine);
    await app.page.reload();
    await becomes(app.source, mine);
    await becomes(() => shared(app), mine);

    await app.open(linkTo(theirs));
    await becomes(app.source, theirs);
    await app.write(`${theirs} # edited`);
    await becomes(() => shared(app), `${theirs} # edited`);
    await app.page.goBack();
    await becomes(app.source, mine);

    await app.open("#/playground?v=1&page=fate");
    await shows(app.editor(), "# Fate");
    await app.write("# Recipe");
    await app.openFile(Buffer.from("# File"));
    await becomes(app.source, "# File");
    await app.button("New").click();
    await becomes(() => titles(app), ["Untitled", "File", "Recipe", "Theirs", "Mine"]);
    await app.button("Delete").click();
    await becomes(() => titles(app), ["File", "Recipe", "Theirs", "Mine"]);
    await picker(app).selectOption({ label: "Mine" });
    await shows(app.figure("Mine"), "exact mean 11/2");
  });

  flow("Drafts: two tabs on one draft lose neither's work", async (app) => {
    await app.open("#/playground");
    await app.write(mine);
    const other = await app.anotherTab();
    await other.open("#/playground");
    await becomes(other.source, mine);
    await other.write("# Second tab");
    await app.page.waitForFunction(() => Object.values(localStorage).join().includes("Second tab"));
    await app.write("# First tab");
    await becomes(() => titles(app), ["First tab", "Second tab"]);
  });

  flow("Drafts: one stored in the first form still opens, and a full store is reported", async (app) => {
    await app.page.addInitScript(() => {
      // Browsers hold drafts in this form. Never change it here.
      localStorage.setItem("pips.draft.1.abc", '{"source":"output(\\"Kept\\", d20)","saved":1700000000000}');
      localStorage.setItem("pips.draft.1.broken", '{"source":');
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await app.open("#/playground");
    await shows(app.figure("Kept"), "exact mean 21/2");
    await app.write(mine);
    await app.warns("would not save this draft");
    assert.equal((await app.download("Download Source")).text, mine);
  });
}
