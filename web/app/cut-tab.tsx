import type { Encoding } from "../engine/types.ts";
import { Menu, Section } from "../ui/basics.tsx";
import { Findings } from "../ui/findings.tsx";
import { Steps, hasSteps, outcomeOf } from "../ui/plan.tsx";
import { WORDS } from "../ui/words.ts";
import type { TabProps } from "./drawn.ts";
import { finderOf } from "./navigation.ts";
import type { Project } from "./project.ts";
import { NO_CONFIG } from "./stored.ts";
import { APP } from "./words.ts";

type SettingProps = {
  project: Project;
  name: "encoding" | "codepage" | "target";
  /** The value that the target leaves no choice about. */
  fixed?: Encoding | null;
};

function Setting({ project, name, fixed = null }: SettingProps) {
  const work = project.work.value;
  const { label, choices } = APP[name];
  // A ticked conversion overrules the encoding, until another is chosen here.
  const conversion = work.steps.find((id) => id in choices);
  const chosen = conversion ?? work[name] ?? "";
  function choose(value: string) {
    const steps = work.steps.filter((id) => id !== conversion);
    project.change({ [name]: value === "" ? null : value, steps });
  }
  return (
    <label class="setting">
      {label}
      <Menu
        id={`set-${name}`}
        label={label}
        value={fixed ?? chosen}
        disabled={fixed !== null}
        choices={Object.entries(choices)}
        onChange={choose}
      />
    </label>
  );
}

function ReleaseSetting({ project, drawn: { view } }: TabProps) {
  function choose(position: string) {
    const [, toRelease] = view.releases[Number(position)];
    project.change(toRelease);
  }
  return (
    <label class="setting">
      {APP.release}
      <Menu
        id="set-release"
        label={APP.release}
        value={String(view.release)}
        choices={view.releases.map(([output], position) => [String(position), output] as const)}
        onChange={choose}
      />
    </label>
  );
}

/** How the map is read, and what its copy is to be. */
function Settings({ project, drawn }: TabProps) {
  const { canWrite, view } = drawn;
  const work = project.work.value;
  // Where no copy can be written, a choice that was made stays in view, so that it can be undone.
  const showsTarget = canWrite || work.target !== "str";
  const showsEncoding = canWrite || work.encoding !== "stored";
  return (
    <Section id="settings" title={APP.settings}>
      {view.releases.length > 1 && <ReleaseSetting project={project} drawn={drawn} />}
      {showsTarget && <Setting project={project} name="target" />}
      {showsEncoding && <Setting project={project} name="encoding" fixed={view.fixed_encoding} />}
      <Setting project={project} name="codepage" />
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
      {(drawn.canWrite || hasSteps(plan)) && (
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
