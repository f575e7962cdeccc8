import { Menu, Section } from "../ui/basics.tsx";
import { Findings } from "../ui/findings.tsx";
import { Steps, outcomeOf } from "../ui/plan.tsx";
import { WORDS } from "../ui/words.ts";
import { finderOf } from "./navigation.ts";
import { NO_CONFIG } from "./stored.ts";
import { APP } from "./words.ts";
import type { TabProps } from "./workspace.tsx";

/** How the map is read, and what its copy is to be. */
function Settings({ project, drawn: { canWrite, view } }: TabProps) {
  const work = project.work.value;
  function setting(name: "encoding" | "codepage" | "target") {
    const { label, choices } = APP[name];
    // A ticked conversion overrules the encoding, until another is chosen here.
    const conversion = work.steps.find((id) => id in choices);
    const fixed = name === "encoding" ? view.fixed_encoding : null;
    const choose = (value: string) =>
      project.change({
        [name]: value || null,
        steps: work.steps.filter((id) => id !== conversion),
      });
    return (
      <label class="setting">
        {label}
        <Menu
          id={`set-${name}`}
          label={label}
          value={fixed ?? conversion ?? work[name] ?? ""}
          disabled={fixed !== null}
          choices={Object.entries(choices)}
          onChange={choose}
        />
      </label>
    );
  }
  return (
    <Section id="settings" title={APP.settings}>
      {view.releases.length > 1 && (
        <label class="setting">
          {APP.release}
          <Menu
            id="set-release"
            label={APP.release}
            value={String(view.release)}
            choices={view.releases.map(([output], at) => [String(at), output] as const)}
            onChange={(at) => project.change(view.releases[Number(at)][1])}
          />
        </label>
      )}
      {(canWrite || work.target !== "str") && setting("target")}
      {(canWrite || work.encoding !== "stored") && setting("encoding")}
      {setting("codepage")}
      {work.config !== null && (
        <p>
          {APP.configured}{" "}
          <button onClick={() => project.change({ ...work.before_config, ...NO_CONFIG })}>
            {APP.dropConfig}
          </button>
        </p>
      )}
      {view.config_remarks.map((remark) => (
        <p class="remark">{remark}</p>
      ))}
    </Section>
  );
}

export function CutTab({ project, drawn }: TabProps) {
  const { plan } = drawn.map.page;
  const tick = (steps: string[]) => project.change({ steps });
  return (
    <div class="columns">
      {(drawn.canWrite || plan.always.length + plan.boxes.length > 0) && (
        <Section id="plan" title={WORDS.plan}>
          <Steps
            plan={plan}
            outcome={outcomeOf(plan, drawn.work.steps)}
            ticked={project.work.value.steps}
            onTick={drawn.canWrite ? tick : undefined}
          />
        </Section>
      )}
      <div class="stack">
        <Findings map={drawn.map} finder={finderOf(project)} />
        <Settings project={project} drawn={drawn} />
      </div>
    </div>
  );
}
