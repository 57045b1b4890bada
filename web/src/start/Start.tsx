import { FolderOpen } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { pool } from "../engine/pool";
import type { Catalogue, Example } from "../engine/types";
import { labelOf, Prose } from "../parts/Prose";
import { showError } from "../state/notice";
import { addScenario } from "../state/scenario";
import { closeDialog, pane, show } from "../state/view";
import { FileButton } from "./Import";

export function Start() {
  const [{ examples, templates }, setCatalogue] = useState<Catalogue>({ examples: [], templates: [] });
  useEffect(() => void pool.editing.call("catalogue", null).then(setCatalogue, showError), []);
  const systems = [...new Set(examples.map(({ system }) => system))];
  const groups: [string, Example[]][] = [
    ...systems.map((it): [string, Example[]] => [
      it === "rule-file" ? "Systems whose rules you can edit" : labelOf(it),
      examples.filter(({ system }) => system === it),
    ]),
    ["Commented outlines to fill in", templates],
  ];
  const template = (name: string) => templates.find((it) => it.name === name);
  const start = (example: Example | undefined, isWritten = false) => {
    if (!example) return;
    addScenario({ draft: example.draft });
    closeDialog();
    if (isWritten) pane.value = "text";
  };
  const firsts = [
    ["A duel", "Two speakers trade arguments, by Pathfinder's verbal duel rules.", () => start(template("duel"))],
    ["An encounter", "A D&D 4e party talks its way past a foe.", () => start(template("encounter"))],
    ["My characters", "Paste their stat blocks, or open a builder's files.", show("import")],
    ["My own rules", "Change a small, commented system into yours.", () => start(template("system"), true)],
  ] as const;
  return (
    <>
      <div class="starts first">
        {firsts.map(([title, about, onClick]) => (
          <Card key={title} title={title} about={about} onClick={templates.length ? onClick : undefined} />
        ))}
      </div>
      <div class="row">
        <FileButton icon={FolderOpen} label="Open a file" />
        <span class="faint">Files can be dropped anywhere on the page.</span>
      </div>
      <details>
        <summary>Examples, from every system</summary>
        {groups.map(([heading, starts]) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <div class="starts">
              {starts.map((example) => (
                <Card key={example.name} {...example} onClick={() => start(example)} />
              ))}
            </div>
          </section>
        ))}
      </details>
      <a href="notices.html" target="_blank" rel="noopener">
        Licences and credits
      </a>
    </>
  );
}

function Card({ title, about, name, onClick }: { title: string; about: string; name?: string; onClick?: () => void }) {
  return (
    <button type="button" class="start" data-name={name} disabled={!onClick} onClick={onClick}>
      <strong>{title}</strong>
      <Prose as="span" text={about} />
    </button>
  );
}
