import type { TriggerRow } from "../engine/types.ts";
import { FirstFew, Hint, LinkButton, Section } from "./basics.tsx";
import { formatBytes, formatStrings } from "./format.ts";
import { Pictures } from "./pictures.tsx";
import { firstWords } from "./runs.ts";
import type { MapProps, ShownMap } from "./shown.ts";
import { WORDS } from "./words.ts";

const QUOTED_CHARACTERS = 36;

/** One line of a ranking. */
type Rank = { bytes: number; link: string; follow(): void; words: string };

type RankingProps<Item> = {
  id: string;
  title: string;
  hint: string;
  items: Item[];
  describe(item: Item): Rank;
};

function RankLine({ rank }: { rank: Rank }) {
  return (
    <div class="rank">
      <b>{formatBytes(rank.bytes)}</b>
      <span>
        <LinkButton onClick={rank.follow}>{rank.link}</LinkButton> {rank.words}
      </span>
    </div>
  );
}

function Ranking<Item>({ id, title, hint, items, describe }: RankingProps<Item>) {
  if (items.length === 0) return null;
  return (
    <Section id={id} title={title}>
      <Hint>{hint}</Hint>
      <div class="ranking">
        <FirstFew items={items} draw={(item) => <RankLine rank={describe(item)} />} />
      </div>
    </Section>
  );
}

function quoted(map: ShownMap, id: number) {
  const runs = map.rows.get(id)?.runs ?? [];
  return `“${firstWords(runs, QUOTED_CHARACTERS)}”`;
}

function CostliestStrings({ map, finder }: MapProps) {
  const { ranked } = map.page;
  const describe = ([id, cost]: [number, number]): Rank => ({
    bytes: cost,
    link: WORDS.string(id),
    follow: () => finder.goTo(id),
    words: quoted(map, id),
  });
  return (
    <Ranking
      id="costliest"
      title={WORDS.costliestStrings}
      hint={`${WORDS.stringsHint} ${ranked.remark}`}
      items={ranked.strings}
      describe={describe}
    />
  );
}

function CostliestTriggers({ map, finder }: MapProps) {
  const describe = (trigger: TriggerRow): Rank => ({
    bytes: trigger.bytes,
    link: trigger.name,
    follow: () => finder.showOnly(trigger.ids, trigger.name),
    words: `(${trigger.owners}) ${trigger.title ?? quoted(map, trigger.ids[0])}`,
  });
  return (
    <Ranking
      id="triggers"
      title={WORDS.costliestTriggers}
      hint={WORDS.triggersHint}
      items={map.page.ranked.triggers}
      describe={describe}
    />
  );
}

function SimilarStrings({ map, finder }: MapProps) {
  function describe([saving, ids]: [number, number[]]): Rank {
    const link = formatStrings(ids.length);
    return {
      bytes: saving,
      link,
      follow: () => finder.showOnly(ids, link),
      words: quoted(map, ids[0]),
    };
  }
  return (
    <Ranking
      id="similar"
      title={WORDS.similar}
      hint={WORDS.similarHint}
      items={map.page.costs.similar}
      describe={describe}
    />
  );
}

/** Where the bytes go: the pictures, the costliest strings and triggers, and near duplicates. */
export function Costs({ map, finder }: MapProps) {
  const { payload } = map.page.costs;
  return (
    <>
      <Section id="picture" title={WORDS.picture}>
        <Hint>{WORDS.pictureHint}</Hint>
        {payload > 0 && <p class="notice">{WORDS.payload(formatBytes(payload))}</p>}
        <Pictures map={map} finder={finder} />
      </Section>
      <div class="columns">
        <CostliestStrings map={map} finder={finder} />
        <CostliestTriggers map={map} finder={finder} />
        <SimilarStrings map={map} finder={finder} />
      </div>
    </>
  );
}
