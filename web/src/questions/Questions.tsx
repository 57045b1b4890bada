import { useState } from "preact/hooks";
import { Overview } from "../answers/Overview";
import type { Setup } from "../engine/types";
import { Button, Tabs } from "../parts/controls";
import { setup } from "../state/scenario";
import { askedOn } from "./asking";
import { useAssign, useSweep, useTune, useWorth } from "./Balance";
import type { Form } from "./fields";
import { useAdvise, useConcede, usePlan, useReplay, useSolve, useTournament } from "./Play";
import { useReport, useTablePages } from "./Print";
import { QuestionForm } from "./QuestionForm";

interface Tab {
  group: string;
  name: string;
  useForm?: (setup: Setup) => Form;
  systems?: string[];
}

const TABS: Tab[] = [
  { group: "Overview", name: "Overview" },
  { group: "Balance it", name: "Tune", useForm: useTune },
  { group: "Balance it", name: "Sweep", useForm: useSweep },
  { group: "Balance it", name: "Worth", useForm: useWorth },
  { group: "Balance it", name: "Assign skills", useForm: useAssign, systems: ["verbal-duel"] },
  { group: "Play it well", name: "Plan", useForm: usePlan },
  { group: "Play it well", name: "Concede or raise", useForm: useConcede, systems: ["verbal-duel"] },
  { group: "Play it well", name: "Best move", useForm: useAdvise },
  { group: "Play it well", name: "Tournament", useForm: useTournament },
  { group: "Play it well", name: "Replay", useForm: useReplay },
  { group: "Play it well", name: "Exact odds", useForm: useSolve },
  { group: "Print it", name: "Report", useForm: useReport },
  { group: "Print it", name: "Table pages", useForm: useTablePages, systems: ["verbal-duel", "diplomatic-encounter"] },
];

export function Questions() {
  // The latest first.
  const [visited, setVisited] = useState(TABS.slice(0, 1));
  const now = setup.value;
  if (!now) return null;
  const tabs = TABS.filter(({ systems }) => systems?.includes(now.system) ?? true);
  const open = visited.filter((tab) => tabs.includes(tab));
  const choose = (tab: Tab | undefined) => tab && setVisited([...new Set([tab, ...visited])]);
  const [chosen] = open;
  const siblings = tabs.filter(({ group }) => group === chosen?.group);
  const label = ({ name }: Tab) => <span class={askedOn(name).value.running ? "is-busy" : ""}>{name}</span>;
  return (
    <>
      <Tabs
        label="Kinds of question"
        names={[...new Set(tabs.map(({ group }) => group))]}
        value={chosen?.group}
        onChoose={(group) => choose([...open, ...tabs].find((tab) => tab.group === group))}
      />
      {siblings.length > 1 && (
        <nav class="chips" aria-label="Questions">
          {siblings.map((tab) => (
            <Button key={tab.name} label={label(tab)} aria-current={tab === chosen} onClick={() => choose(tab)} />
          ))}
        </nav>
      )}
      {/* A form that has been filled in stays, hidden. The overview goes, so that it is not redrawn unseen. */}
      {!chosen?.useForm && <Overview />}
      {tabs.map((tab) => (
        <div key={tab.name} hidden={tab !== chosen || !tab.useForm}>
          {tab.useForm && open.includes(tab) && <QuestionForm tab={tab.name} useForm={tab.useForm} setup={now} />}
        </div>
      ))}
    </>
  );
}
